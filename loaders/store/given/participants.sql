-- A participant is spelled as in the first file that names them. Of their details, the last file's count.
select
    participant_id,
    arg_min(variety_id, (source_id, variety)) as variety_id,
    arg_min_null(participant, (source_id, variety, participant)) as participant,
    arg_min(coalesce(participant, ''), (source_id, variety, participant)) as name_in_file,
    arg_max(latitude, (source_id, variety, participant)) as latitude,
    arg_max_null(longitude, (source_id, variety, participant)) filter (latitude is not null) as longitude,
    max(source_id) filter (latitude is not null) as placed_by,
    list_reduce(
        list(map_from_entries(extra) order by source_id, variety, participant) filter (extra is not null),
        lambda earlier, later: map_concat(earlier, later)
    ) as extra
from rows_in_force('source_participants')
join (select source_id, variety, variety_id from rows_in_force('source_varieties')) using (source_id, variety)
group by participant_id
