-- The other varieties' forms that the participant was shown. Where the log does not say, those that the study has now.
insert into shown_forms
with who as (
    select participant_id, variety_id
    from participants
    join varieties using (variety_id)
    where $variety in (variety, varieties.name_in_file) and participant is not distinct from $participant
),
logged as (
    select unnest($shown::struct(concept varchar, forms varchar[])[], recursive := true)
)
select participant_id, concept_id, unnest(list_append(forms, null))
from who, logged join concepts using (concept)
union
select who.participant_id, concept_id, form
from who, responses
where not $is_known and level = 'variety' and lect_id <> variety_id
union
select participant_id, null, null from who
except
from shown_forms;
