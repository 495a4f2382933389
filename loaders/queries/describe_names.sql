-- Store the varieties, participants and concepts that are new, or that the file describes otherwise than before.
-- So a description that was corrected in the study survives, until the file's changes too.
create or replace temp table changed_details as
select kind, place
from incoming_details
where digest not in (select digest from loaded_rows where source_id = $source_id and elicitation_id is null);

-- The file no longer says where these lie, or no longer lists them.
delete from varieties
where placed_by = $source_id and variety_id not in (
    select variety_id from variety_ids union select variety_id from participants union select variety_id from feature_values
);

update varieties set latitude = null, longitude = null, placed_by = null
where placed_by = $source_id and variety_id not in (select variety_id from variety_ids where latitude is not null);

update participants set latitude = null, longitude = null, placed_by = null
where placed_by = $source_id and participant_id not in (select participant_id from participant_ids where latitude is not null);

merge into varieties
using (from variety_ids where known_id is null or place in (select place from changed_details where kind = 'variety') order by place) as new
using (variety_id)
when matched then update set
    latitude = coalesce(new.latitude, varieties.latitude),
    longitude = coalesce(new.longitude, varieties.longitude),
    placed_by = if(new.latitude is null, varieties.placed_by, $source_id),
    island = coalesce(new.island, varieties.island),
    extra = map_concat(varieties.extra, map_from_entries(new.extra))
when not matched then insert (variety_id, variety, latitude, longitude, placed_by, island, extra, name_in_file) values (
    new.variety_id, new.variety, new.latitude, new.longitude, if(new.latitude is null, null, $source_id), new.island,
    map_from_entries(new.extra), new.variety
);

merge into participants
using (from participant_ids where known_id is null or place in (select place from changed_details where kind = 'participant') order by place) as new
using (participant_id)
when matched then update set
    latitude = coalesce(new.latitude, participants.latitude),
    longitude = coalesce(new.longitude, participants.longitude),
    placed_by = if(new.latitude is null, participants.placed_by, $source_id),
    extra = map_concat(participants.extra, map_from_entries(new.extra))
when not matched then insert (participant_id, variety_id, participant, latitude, longitude, placed_by, extra, name_in_file) values (
    new.participant_id, new.variety_id, new.participant, new.latitude, new.longitude, if(new.latitude is null, null, $source_id),
    map_from_entries(new.extra), coalesce(new.participant, '')
);

merge into concepts
using (from concept_ids where known_id is null or place in (select place from changed_details where kind = 'concept') order by place) as new
using (concept_id)
when matched then update set
    context = coalesce(new.context, concepts.context),
    extra = map_concat(concepts.extra, map_from_entries(new.extra))
when not matched then insert (concept_id, concept, context, extra, name_in_file) values
    (new.concept_id, new.concept, new.context, map_from_entries(new.extra), new.concept);

insert into recordings (recording_id, audio, path)
select (select coalesce(max(recording_id), 0) from recordings) + row_number() over (order by path), min(audio), path
from staged_recordings
anti join recordings using (path)
group by path;
