-- Bring the source's checksums up to date, and drop names that only its removed rows used.
-- So go the names that the user had deleted and for which the file brings nothing new.
delete from loaded_rows
where source_id = $source_id
    and (
        elicitation_id in (select elicitation_id from outgoing)
        or (elicitation_id is null and digest not in (select digest from incoming_details))
    );

insert into loaded_rows (source_id, digest, coding_digest, extra_digest, elicitation_id)
select $source_id, digest, coding_digest, extra_digest, elicitation_id from added
union all
select $source_id, digest, null, null, null from incoming_details semi join changed_details using (kind, place);

create or replace temp table emptied as
select participant_id, variety_id
from participants
anti join elicitations using (participant_id)
anti join formant_rows using (participant_id)
where participant_id in (
    select participant_id from outgoing union all select participant_id from participant_ids where known_id is null and $has_forms
    union all select participant_id from formerly_measured
);

delete from participants where participant_id in (select participant_id from emptied);

delete from varieties
where variety_id in (select variety_id from emptied) and variety_id not in (select variety_id from participants)
    and variety_id not in (select variety_id from feature_values);

delete from concepts
where concept_id in (select concept_id from outgoing union all select concept_id from concept_ids where known_id is null and $has_forms)
    and concept_id not in (select concept_id from elicitations);

drop table temp.incoming;
drop table temp.incoming_details;
drop table temp.variety_ids;
drop table temp.participant_ids;
drop table temp.concept_ids;
drop table temp.changed_details;
drop table temp.outgoing;
drop table temp.kept;
drop table temp.added;
drop table temp.emptied;
drop table temp.formerly_measured;
