-- How means settle as concepts are added. One row per measure, level, speaker, hearer and number of concepts.
-- Stored for the reference (or else the most central variety or participant) and up to eight others;
-- convergence() gives any pair.
create or replace view convergence_curves as
select
    speakers.measure, speakers.level, speakers.lect as speaker, hearers.lect as hearer,
    n_concepts,  -- Number of concepts so far.
    mean,  -- The mean so far, in one random order of the concepts.
    band_low,
    band_high
from stat_convergence as curves
join fresh_run_lects as speakers on speakers.run_id = curves.run_id and speakers.lect_id = speaker_id
join run_lects as hearers on hearers.run_id = curves.run_id and hearers.lect_id = hearer_id
order by all;
