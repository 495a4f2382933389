-- Where each recorded response lies, after corrections. One row per response that has a recording.
create or replace view word_spans as
select
    elicitation_id,
    given.recording_id,
    given.concept_id,
    given.repetition,
    given.start as loaded_start,
    coalesce(corrected.start, given.start) as start,  -- Where the word starts, in seconds; NULL for the start of the file.
    coalesce(corrected."end", given."end") as "end"  -- Where it ends; NULL for the end of the file.
from elicitations as given
left join recordings using (recording_id)
left join corrected_spans as corrected
    on corrected.stamp = recordings.stamp and corrected.concept_id = given.concept_id
    and corrected.repetition is not distinct from given.repetition
    and corrected.loaded_start is not distinct from given.start
where given.recording_id is not null;
