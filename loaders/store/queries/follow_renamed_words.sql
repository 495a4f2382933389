-- A corrected word whose concept or repetition has changed is the one word in its place that has no correction.
-- A word that is found through a TextGrid has no place but its concept.
with words as (
    select distinct
        stamp, given.concept_id, given.repetition, start::varchar as place,
        start is not null or textgrid is null as is_placed
    from elicitations as given
    join recordings using (recording_id)
),
spans as (
    select rowid as span, stamp, concept_id, repetition, loaded_start::varchar as place from corrected_spans
),
renamed as (
    select span, new.concept_id, new.repetition
    from (from spans anti join words on (words.stamp, words.concept_id, words.repetition, words.place)
        is not distinct from (spans.stamp, spans.concept_id, spans.repetition, spans.place)) as old
    join (from words anti join spans on (words.stamp, words.concept_id, words.repetition, words.place)
        is not distinct from (spans.stamp, spans.concept_id, spans.repetition, spans.place)) as new
        on new.stamp = old.stamp and new.place is not distinct from old.place
    where is_placed or (new.concept_id = old.concept_id and (new.repetition is null or old.repetition is null))
    qualify count(*) over (partition by span) = 1
        and count(*) over (partition by new.stamp, new.concept_id, new.repetition, new.place) = 1
)
update corrected_spans set concept_id = renamed.concept_id, repetition = renamed.repetition
from renamed
where corrected_spans.rowid = span;
