-- The words behind each cell of variation, whose mean is their weighted mean. One row per speaker's form and hearer.
-- Stored for up to two million rows a run (see runs.words_stored); beyond that, use compare() in isolect.
create or replace view word_variation as
select
    runs.measure,
    runs.level,
    speakers.lect as speaker,
    hearers.lect as hearer,
    spoken.concept,
    spoken.form as speaker_form,  -- The speaker's form, as typed.
    unless_stale(complaint, known.form) as hearer_form,  -- The hearer's form that it is matched with; NULL if there is no cognate.
    unless_stale(complaint, distance) as distance,
    unless_stale(complaint, weight) as weight,
    spoken.segments as speaker_segments,  -- Segments of the speaker's form.
    known.segments as hearer_segments  -- Segments of the hearer's form.
from word_pairs
join checked_runs() as runs using (run_id)
join lects as speakers on speakers.level = runs.level and speakers.lect_id = speaker_id
join lects as hearers on hearers.level = runs.level and hearers.lect_id = hearer_id
join form_labels as spoken on spoken.elicitation_id = speaker_elicitation_id
left join form_labels as known on known.elicitation_id = hearer_elicitation_id;
