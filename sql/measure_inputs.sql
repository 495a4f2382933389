-- What each measure would be computed from now. One row per measure.
create or replace view measure_inputs as
with settings as (
    select
        *,
        concat_ws(
            ', ', 'method=' || method, 'costs=' || costs, 'vowels=' || vowels, 'cost_scale=' || cost_scale, 'alignment=' || alignment,
            'context=' || context, 'words=' || words, 'pairing=' || pairing, 'normalisation=' || normalisation,
            'averaging=' || averaging, 'first_round_only=' || first_round_only, 'smoothing=' || smoothing,
            'leave_out=' || leave_out, 'variants=' || variants, 'feature_group=' || feature_group, 'seed=' || seed
        ) as settings
    from measures
),
own_costs as (
    select cost_table as costs, sum(hash(a, b, cost)) as own_costs
    from cost_tables
    group by cost_table
)
select
    measure,
    settings,  -- The settings of the measure, as text.
    word_list,
    md5(concat_ws(
        '|', settings, word_list, own_costs,
        case when method = 'cognate' or words <> 'all' or costs in ('features', 'features_pairwise')
            or variants = 'cognate_sets' then judgements end,
        case when method = 'cosine' then (
            select sum(hash(variety_id, feature, feature_group, variant, present)) from feature_values
        ) end,
        case when vowels = 'measured' then concat_ws(
            ' ',
            (select sum(hash(elicitation_id, recording_id, start, "end", textgrid, repetition)) from elicitations where recording_id is not null),
            (select sum(hash(elicitation_id, position, category, f1, f2, clipped)) from formant_tokens),
            (select sum(hash(elicitation_id, inputs, problem)) from measured_words),
            (select sum(hash(*columns(*))) from corrected_times),
            (select sum(hash(participant_id, concept, form, position, vowel, f1, f2, glide_f1, glide_f2)) from formant_rows),
            (select min(normalisation) from formant_settings)
        ) end,
        case when costs <> 'unit' or alignment = 'linguistic' then (select sum(hash(*columns(*))) from phonemes) end
    )) as fingerprint  -- Checksum of the settings and of the data that the measure reads.
from settings
left join own_costs using (costs)
cross join data_fingerprints;
