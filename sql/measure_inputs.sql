-- What each measure would be computed from now. One row per measure.
create or replace view measure_inputs as
with settings as (
    select
        *,
        concat_ws(
            ', ', 'method=' || method, 'costs=' || costs, 'vowels=' || vowels, 'cost_scale=' || cost_scale, 'alignment=' || alignment,
            'context=' || context, 'words=' || words, 'pairing=' || pairing, 'normalisation=' || normalisation,
            'averaging=' || averaging, 'first_round_only=' || first_round_only, 'rule_set=' || rule_set, 'without_loans=' || without_loans,
            'smoothing=' || smoothing,
            'leave_out=' || leave_out, 'variants=' || variants, 'feature_group=' || feature_group, 'seed=' || seed
        ) as settings
    from measures
),
suggestions as (
    select concat_ws(
        ' ', sum(hash(concept_id, segments, fitted_sets)),
        case when count(*) > 0 then concat((select hash(threshold, seed) from cognate_settings limit 1), (select sum(hash(*columns(*))) from phonemes)) end
    ) as suggestions
    from suggested_cognates
    where exists (from elicitations where segments is not null and coalesce(len(cognate_sets), 0) = 0)
),
rule_sets as (
    select rule_set, string_agg(hash(name, rule, amount, direction, distance, varieties), ' ' order by step nulls last, rowid) as own_rules
    from rules
    group by rule_set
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
            or variants = 'cognate_sets' then concat_ws(' ', expert_judgements, suggestions) end,
        case when without_loans then loans end,
        case when method = 'cosine' then (
            select sum(hash(variety_id, feature, feature_group, variant, present)) from feature_values
        ) end,
        case when vowels = 'measured' then concat_ws(
            ' ',
            (select sum(hash(elicitation_id, recording_id, start, "end", textgrid, repetition)) from elicitations where recording_id is not null),
            (select sum(hash(elicitation_id, position, category, f1, f2, clipped)) from formant_tokens),
            (select sum(hash(elicitation_id, inputs, problem)) from measured_words),
            (select sum(hash(*columns(*))) from corrected_times),
            (select sum(hash(*columns(*))) from corrected_spans),
            (select sum(hash(participant_id, concept, form, position, vowel, f1, f2, glide_f1, glide_f2)) from formant_rows),
            (select min(normalisation) from formant_settings)
        ) end,
        case when rule_set is not null then concat_ws(
            ' ',
            (select own_rules from rule_sets where rule_sets.rule_set = split_part(settings.rule_set, ':', 1)),
            (select sum(hash(variety_id, named)) from varieties join (select unnest(varieties) as named from rules) on named in (variety, name_in_file))
        ) end,
        case when rule_set is not null or costs <> 'unit' or alignment = 'linguistic' then (select sum(hash(*columns(*))) from phonemes) end
    )) as fingerprint  -- Checksum of the settings and of the data that the measure reads.
from settings
left join own_costs using (costs)
cross join suggestions
cross join data_fingerprints;
