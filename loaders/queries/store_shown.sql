-- The other varieties' forms that the participant was shown. Where the log does not say, those that the study has now.
insert into shown_forms
with who as (
    select distinct participant_id, variety_id, source_id
    from elicitations
    join participants using (participant_id)
    join sources using (source_id)
    where source = $source and sheet = $log
),
logged as (
    select unnest($shown::struct(concept varchar, forms varchar[])[], recursive := true)
)
select participant_id, concept_id, unnest(list_append(forms, null)), source_id
from who, logged join concepts using (concept)
union
select who.participant_id, concept_id, form, who.source_id
from who, responses
where not $is_known and level = 'variety' and lect_id <> variety_id
union
select participant_id, null, null, source_id from who
except
from shown_forms;
