-- Which segment of the hearer answers to each of the speaker, in the words behind a mean. One row per two segments.
-- Stored for up to 50 varieties or participants; correspondences() in isolect gives the same at any size.
create or replace view sound_correspondences as
select
    speakers.measure,
    speakers.level,
    speakers.lect as speaker,
    hearers.lect as hearer,
    a,
    b,
    n,  -- How often the two are aligned.
    n / sum(n) over (partition by speakers.measure, speakers.level, speaker_id, hearer_id, a)
        as share  -- Share of the cases of a.
from run_correspondences as counts
join fresh_run_lects as speakers on speakers.run_id = counts.run_id and speakers.lect_id = speaker_id
join run_lects as hearers on hearers.run_id = counts.run_id and hearers.lect_id = hearer_id;
