-- The words behind one mean, with their alignments. Computed on the spot, so for a study of any size.
create or replace temp macro alignments(measure_name, speaker_name, hearer_name) as table
with pairs as (
    select unnest(isolect_compare(measure_name::varchar, speaker_name::varchar, hearer_name::varchar), max_depth := 2)
)
select
    measure_name as measure, level, speaker_name as speaker, hearer_name as hearer, spoken.concept,
    spoken.form as speaker_form, known.form as hearer_form, distance, weight,
    spoken.segments as speaker_segments, known.segments as hearer_segments, alignment
from pairs
join form_labels as spoken on spoken.elicitation_id = speaker_elicitation_id
left join form_labels as known on known.elicitation_id = hearer_elicitation_id
order by spoken.concept, speaker_form, hearer_form;
