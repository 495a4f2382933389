-- A corrected word that has lost its concept is the one word in its place that has no correction.
with words as (
    select distinct recording_id, concept_id, (repetition, loaded_start)::varchar as place from word_spans
),
spans as (
    select rowid as span, recording_id, concept_id, (repetition, loaded_start)::varchar as place from corrected_spans
),
renamed as (
    select min(span) as span, min(new.concept_id) as concept_id
    from (from spans anti join words using (recording_id, concept_id, place))
    join (from words anti join spans using (recording_id, concept_id, place)) as new using (recording_id, place)
    group by recording_id, place
    having count(*) = 1
)
update corrected_spans set concept_id = renamed.concept_id from renamed where corrected_spans.rowid = span;
