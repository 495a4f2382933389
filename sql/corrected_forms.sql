-- Responses that were edited and that isolect has yet to segment anew. One row per response.
create or replace view corrected_forms as
select
    elicitation_id,
    form,
    segments,
    segments is distinct from segmented_as as segments_edited  -- Whether the segments were edited, and not only the form.
from elicitations
where form is distinct from segmented_form or segments is distinct from segmented_as;
