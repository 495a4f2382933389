-- How far each speaker is from each hearer, with 95% intervals. One row per measure, level, speaker and hearer.
-- ci_* takes the concept as the sampling unit; word_ci_* takes words as independent (Abunasser 2015).
-- Bounds are not clipped, and are NULL with fewer than two concepts. Reading a figure of a stale run is an error.
create or replace view variation as
with means as (
    select *, s / nullif(n, 0) as mean
    from directed_sums()
),
margins as (
    select
        *,
        t_critical(concepts - 1) * sqrt(ratio_variance(concepts, mean, n, ss, sn, nn)) as margin,
        case when concepts > 1 then
            t_critical(words - 1) * sqrt(ratio_variance(words, mean, n, word_ss, word_sn, word_nn))
        end as word_margin
    from means
)
select
    runs.measure,
    runs.level,
    speakers.lect as speaker,
    hearers.lect as hearer,
    unless_stale(complaint, mean) as mean,  -- Mean distance from the speaker's words to the hearer's; NULL if no word counts.
    unless_stale(complaint, mean - margin) as ci_low,  -- Lower bound of the 95% interval, with concepts as the sampling unit.
    unless_stale(complaint, mean + margin) as ci_high,  -- Upper bound of the 95% interval, with concepts as the sampling unit.
    unless_stale(complaint, mean - word_margin) as word_ci_low,  -- Lower bound of the 95% interval, with words taken as independent.
    unless_stale(complaint, mean + word_margin) as word_ci_high,  -- Upper bound of the 95% interval, with words taken as independent.
    unless_stale(complaint, words::bigint) as n_words,  -- Number of words behind the mean.
    unless_stale(complaint, concepts::bigint) as n_concepts,  -- Number of concepts behind the mean.
    runs.automatic_share  -- The share of the study's cognate judgements that are automatic; NULL if the measure uses none.
from margins
join checked_runs() as runs using (run_id)
join lects as speakers on speakers.level = runs.level and speakers.lect_id = speaker_id
join lects as hearers on hearers.level = runs.level and hearers.lect_id = hearer_id;
