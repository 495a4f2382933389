-- How a response is shown beside a result. One row per response.
create or replace view form_labels as
select
    elicitation_id,
    concept,
    coalesce(form, script, segments) as form,  -- The word as it was typed; failing that, its script or segments.
    string_split(segments, ' ') as segments  -- The segments, as a list; NULL if the word is not transcribed.
from elicitations
join concepts using (concept_id);
