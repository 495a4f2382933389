-- Delete varieties from the working tables, with what the user has merged into them.
create or replace temp table isolect_outgoing as
with merged_in as (
    select named.variety_id
    from rows_in_force('source_participants')
    join rows_in_force('source_varieties') as named using (source_id, variety)
    left join participants using (participant_id)
    group by named.variety_id
    having bool_and(coalesce(list_contains($variety_ids, participants.variety_id), false))
)
select unnest($variety_ids) as variety_id union from merged_in;

create or replace temp table isolect_outgoing_participants as
select participant_id from participants semi join isolect_outgoing using (variety_id)
union
select participant_id
from source_participants
semi join (from source_varieties semi join isolect_outgoing using (variety_id)) using (source_id, variety)
anti join participants using (participant_id);

create or replace temp table isolect_answered as
select distinct concept_id, recording_id from elicitations
semi join isolect_outgoing_participants using (participant_id);

delete from elicitations where participant_id in (from isolect_outgoing_participants);
delete from formant_rows where participant_id in (from isolect_outgoing_participants);
delete from shown_forms where participant_id in (from isolect_outgoing_participants);
delete from participants where participant_id in (from isolect_outgoing_participants);
delete from feature_values where variety_id in (from isolect_outgoing);
delete from matrix_values where speaker_id in (from isolect_outgoing) or hearer_id in (from isolect_outgoing);
delete from map_shapes where name in (
    select variety from varieties semi join isolect_outgoing using (variety_id)
    union select variety from source_varieties semi join isolect_outgoing using (variety_id)
);
delete from varieties where variety_id in (from isolect_outgoing);
