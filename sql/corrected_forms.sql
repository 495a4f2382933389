-- Responses that were edited and that isolect has yet to segment anew. One row per response.
create or replace view corrected_forms as
select
    elicitation_id,
    form,
    segments,
    source_id,
    participant_id,
    segments is distinct from segmented_as or (segments is null and segmented_form is not null)
        as keep_segments  -- Whether the segments stay: they were edited too, or the form is not a transcription.
from elicitations
where elicitation_id is null or form is distinct from segmented_form or segments is distinct from segmented_as;
