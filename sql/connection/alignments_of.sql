-- The words behind some means, with their alignments: speaker_names and hearer_names are lists of one length.
-- They are computed on the spot, so a study may be of any size. If level_name is empty, the names decide the level.
create or replace temp macro alignments_of(measure_name, level_name, speaker_names, hearer_names) as table
with pairs as (
    select measure_name as asked_measure, unnest(
        isolect_compare(measure_name::varchar, level_name::varchar, speaker_names::varchar[], hearer_names::varchar[]),
        max_depth := 2
    )
)
select
    asked_measure as measure, level, speakers.lect as speaker, hearers.lect as hearer, spoken.concept,
    spoken.form as speaker_form, known.form as hearer_form, distance, weight,
    spoken.segments as speaker_segments, known.segments as hearer_segments, alignment
from pairs
join main.lects as speakers using (level)
join main.lects as hearers using (level)
join main.form_labels as spoken on spoken.elicitation_id = speaker_elicitation_id
left join main.form_labels as known on known.elicitation_id = hearer_elicitation_id
where speakers.lect_id = speaker_id and hearers.lect_id = hearer_id;
