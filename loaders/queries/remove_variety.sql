-- Its rows stay in loaded_rows, so that loading their file again does not bring it back.
create or replace temp table outgoing as
select variety_id, participant_id from varieties left join participants using (variety_id) where variety = $variety;

delete from elicitations where participant_id in (select participant_id from outgoing);
delete from participants where participant_id in (select participant_id from outgoing);
delete from feature_values where variety_id in (select variety_id from outgoing);
delete from matrix_values where speaker_id in (select variety_id from outgoing) or hearer_id in (select variety_id from outgoing);
update statistics_settings set reference_id = null where reference_id in (select variety_id from outgoing);
delete from varieties where variety = $variety;

drop table temp.outgoing;
