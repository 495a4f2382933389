-- Delete what the files say of the varieties in isolect_outgoing, and the concepts and recordings that only they had.
create or replace temp table isolect_names as
select source_id, variety from source_varieties semi join isolect_outgoing using (variety_id);

delete from format_1_rows where (source_id, row_id) in (
    select (source_id, elicitation_id) from source_forms semi join isolect_names using (source_id, variety)
    union all
    select (source_id, row_id) from source_formants semi join isolect_names using (source_id, variety)
);
delete from source_forms where (source_id, variety) in (select (source_id, variety) from isolect_names);
delete from source_formants where (source_id, variety) in (select (source_id, variety) from isolect_names);
delete from source_feature_values where (source_id, variety) in (select (source_id, variety) from isolect_names);
delete from source_shown_forms where (source_id, variety) in (select (source_id, variety) from isolect_names);
delete from source_participants where (source_id, variety) in (select (source_id, variety) from isolect_names);
delete from source_shapes where (source_id, name) in (select (source_id, variety) from isolect_names);
delete from source_matrix_values
where (source_id, speaker) in (select (source_id, variety) from isolect_names)
    or (source_id, hearer) in (select (source_id, variety) from isolect_names);
delete from source_varieties where variety_id in (from isolect_outgoing);

delete from source_concepts
where standing <> 'list' and (source_id, concept) not in (
    select (source_id, concept) from source_forms
    union select (source_id, concept) from source_shown_forms where concept is not null
);
delete from source_recordings
where (source_id, audio) not in (select (source_id, audio) from source_forms where audio is not null);

-- The working tables follow, so that the capture after this finds no edit in it.
create or replace temp table isolect_unused_concepts as
select concept_id from isolect_answered
anti join elicitations using (concept_id)
anti join (from rows_in_force('source_concepts') where standing <> 'mention') using (concept_id);
delete from concepts where concept_id in (from isolect_unused_concepts);
delete from recordings
where recording_id in (select recording_id from isolect_answered anti join elicitations using (recording_id))
    and recording_id not in (select recording_id from rows_in_force('source_recordings'));

drop table temp.isolect_names;
drop table temp.isolect_outgoing;
drop table temp.isolect_outgoing_participants;
drop table temp.isolect_answered;
drop table temp.isolect_unused_concepts;
