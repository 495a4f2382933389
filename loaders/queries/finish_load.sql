-- Bring the source's checksums up to date, and drop names that only its removed rows used.
delete from loaded_rows
where source_id = $source_id
    and (
        elicitation_id in (select elicitation_id from outgoing)
        or (elicitation_id is null and digest not in (select digest from incoming_details))
    );

insert into loaded_rows
select $source_id, digest, elicitation_id from added
union all
select $source_id, digest, null from incoming_details semi join changed_details using (kind, place);

create or replace temp table emptied as
select participant_id, variety_id
from participants
semi join outgoing using (participant_id)
anti join elicitations using (participant_id);

delete from participants where participant_id in (select participant_id from emptied);

delete from varieties
where variety_id in (select variety_id from emptied) and variety_id not in (select variety_id from participants);

delete from concepts
where concept_id in (select concept_id from outgoing) and concept_id not in (select concept_id from elicitations);

drop table temp.incoming;
drop table temp.incoming_details;
drop table temp.variety_ids;
drop table temp.participant_ids;
drop table temp.concept_ids;
drop table temp.changed_details;
drop table temp.outgoing;
drop table temp.added;
drop table temp.emptied;
