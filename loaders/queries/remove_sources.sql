-- What these sources brought goes, and so do the names that nothing else uses.
create or replace temp table outgoing as
select participant_id, variety_id, concept_id
from elicitations left join participants using (participant_id)
where list_contains($source_ids, source_id)
union
select participant_id, variety_id, null from formant_rows join participants using (participant_id) where list_contains($source_ids, source_id)
union
select null, variety_id, null from feature_values where list_contains($source_ids, source_id)
union
select null, variety_id, null from varieties where list_contains($source_ids, placed_by);

update varieties set latitude = null, longitude = null, placed_by = null where list_contains($source_ids, placed_by);
update participants set latitude = null, longitude = null, placed_by = null where list_contains($source_ids, placed_by);
delete from elicitations where list_contains($source_ids, source_id);
delete from formant_rows where list_contains($source_ids, source_id);
delete from shown_forms where list_contains($source_ids, source_id);
delete from utterances where list_contains($source_ids, source_id);
delete from pronunciations where list_contains($source_ids, source_id);
delete from feature_values where list_contains($source_ids, source_id);
delete from matrix_values where list_contains($source_ids, source_id);
delete from map_shapes where list_contains($source_ids, source_id);
delete from loaded_rows where list_contains($source_ids, source_id);
delete from sources where list_contains($source_ids, source_id);

delete from participants
where participant_id in (select participant_id from outgoing) and participant_id not in (
    select participant_id from elicitations union select participant_id from formant_rows
);

delete from concepts
where concept_id in (select concept_id from outgoing) and concept_id not in (select concept_id from elicitations);

delete from varieties
where variety_id in (select variety_id from outgoing)
    and variety_id not in (select variety_id from participants union select variety_id from feature_values);

drop table temp.outgoing;
