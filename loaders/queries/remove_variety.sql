-- Its files are told to leave it out from now on.
create or replace temp table outgoing as
select variety_id, participant_id from varieties left join participants using (variety_id) where variety = $variety;

update sources
set options = json_merge_patch(coalesce(options, '{}'), json_object('without', list_append(
    json_extract_string(options, '$.without[*]'),
    (select coalesce(name_in_file, variety) from varieties where variety = $variety)
)))
where source_id in (
    select source_id from elicitations where participant_id in (select participant_id from outgoing)
    union
    select source_id from formant_rows where participant_id in (select participant_id from outgoing)
    union
    select source_id from feature_values where variety_id in (select variety_id from outgoing)
);

delete from loaded_rows
where elicitation_id in (select elicitation_id from elicitations where participant_id in (select participant_id from outgoing));
delete from loaded_rows
where (source_id, digest) in (select (source_id, digest) from formant_rows where participant_id in (select participant_id from outgoing));
delete from elicitations where participant_id in (select participant_id from outgoing);
delete from participants where participant_id in (select participant_id from outgoing);
delete from feature_values where variety_id in (select variety_id from outgoing);
delete from matrix_values where speaker_id in (select variety_id from outgoing) or hearer_id in (select variety_id from outgoing);
update statistics_settings set reference_id = null where reference_id in (select variety_id from outgoing);
delete from varieties where variety = $variety;

drop table temp.outgoing;
