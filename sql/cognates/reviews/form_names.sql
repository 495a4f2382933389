-- Each response under the names that reviews go by. One row per response that has a form.
create or replace view form_names as
select
    elicitation_id,
    coalesce(varieties.name_in_file, variety) as variety,  -- Name of the variety in its file.
    coalesce(concepts.name_in_file, concept) as concept,  -- Name of the concept in its file.
    coalesce(segments, form, script) as word  -- The form's segments or, if it is untranscribed, its text.
from elicitations
join participants using (participant_id)
join varieties using (variety_id)
join concepts using (concept_id)
where word is not null;
