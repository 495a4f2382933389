-- A checksum of everything that a result can be computed from, as it now stands. One row per input.
-- Names are left out: results hold the numbers of varieties and concepts, so renaming outdates nothing.
create or replace view input_digests as
with of_responses as (
    select
        sum(hash(elicitation_id, participant_id, concept_id, round, form, script, segments, no_word)) as words,
        sum(hash(elicitation_id, cognate_sets, automatic_sets)) filter (cognate_sets is not null) as judgements,
        sum(hash(elicitation_id)) filter (loan) as loans,
        sum(hash(elicitation_id, participant_id, recording_id, start, "end", textgrid, repetition, segments))
            filter (recording_id is not null) as recorded,
        bool_or(segments is not null and coalesce(len(cognate_sets), 0) = 0 or cognate_sets = automatic_sets)
            as needs_suggestions
    from elicitations
),
of_reviews as (
    select
        sum(hash(variety_id, concept_id, word, cognate_sets, as_in_file)) as reviewed_sets,
        sum(hash(variety_id, concept_id, word, loan)) filter (loan is not null) as reviewed_loans
    from placed_reviews
),
of_others as (
    select
        (
            select sum(hash(participant_id, variety_id)) from participants semi join varieties using (variety_id)
        ) as members,
        (select sum(hash(*columns(*))) from phonemes) as phonemes,
        (select sum(hash(threshold, seed)) from cognate_settings) as cognate_settings,
        (select sum(hash(concept_id, segments, fitted_sets)) from suggested_cognates) as suggestions,
        concat_ws(
            ' ',
            (select sum(hash(recording_id, stamp)) from recordings),
            (select sum(hash(elicitation_id, inputs, stamp, problem)) from measured_words),
            (select sum(hash(*columns(*))) from corrected_times),
            (select sum(hash(*columns(*))) from corrected_spans),
            (select version from method_versions where method = 'formants' and exists (from measured_words))
        ) as measuring
),
of_data as (
    select unnest(map_entries(map {
        'words': concat_ws(' ', words, members, (select sum(hash(concept_id)) from concepts)),
        'judgements': concat_ws(' ', judgements, reviewed_sets),
        'loans': concat_ws(' ', loans, reviewed_loans),
        'phonemes': concat(phonemes),
        'settings of cognate detection': concat(cognate_settings),
        -- Suggestions are as stale as what they were made from.
        'suggestions': case when needs_suggestions and suggestions is not null
            then concat_ws(' ', suggestions, cognate_settings, phonemes,
                (select version from method_versions where method = 'cognates'))
            else '' end,
        'features': concat_ws(' ', members, (
            select sum(hash(variety_id, feature, feature_group, variant, present))
            from feature_values semi join varieties using (variety_id)
        )),
        'vowels': concat_ws(
            ' ', recorded, measuring,
            (select sum(hash(elicitation_id, position, category, f1, f2, clipped)) from formant_tokens),
            (select sum(hash(participant_id, concept, form, repetition, position, vowel, f1, f2, glide_f1, glide_f2))
                from formant_rows),
            (select min(normalisation) from formant_settings)
        ),
        'segment times': concat_ws(' ', recorded, measuring, (select sum(hash(*columns(*))) from segment_times)),
        'utterances': concat_ws(
            ' ',
            (select sum(hash(participant, audio, start, "end", transcript)) from utterances),
            (select sum(hash(word, variant, phones)) from pronunciations)
        ),
        'outside matrices': concat_ws(
            ' ',
            (select sum(hash(matrix, speaker_id, hearer_id, value)) from matrix_values),
            (select sum(hash(variety_id, latitude, longitude)) from varieties where latitude is not null)
        ),
        'settings of resampling': (select concat(sum(hash(resamples))) from statistics_settings),
        'settings of permuting': (select concat(sum(hash(permutations))) from statistics_settings),
        'settings of the reference': (select concat(sum(hash(reference_id))) from statistics_settings),
        'varieties of rules': (
            select concat(sum(hash(variety_id, named)))
            from varieties join (select unnest(varieties) as named from rules) on named in (variety, name_in_file)
        )
    }), recursive := true)
    from of_responses, of_reviews, of_others
),
-- Only what differs from its default counts, so that a new setting outdates nothing.
chosen_settings as (
    select measure, setting, value
    from setting_values()
    where value is distinct from default_value
)
select
    key as input,  -- Name of the input.
    value as digest  -- Its checksum.
from of_data
union all
select 'settings of measure ' || measure, concat(sum(hash(setting, value)))
from measures
left join chosen_settings using (measure)
group by measure
union all
select 'rule set ' || rule_set, md5(string_agg(
    hash(name, rule, amount, direction, distance, varieties), ' ' order by step nulls last, rowid
))
from rules
group by rule_set
union all
select 'cost table ' || cost_table, concat(sum(hash(a, b, cost)))
from cost_tables
group by cost_table
union all
select 'method ' || method, concat(version)
from method_versions;
