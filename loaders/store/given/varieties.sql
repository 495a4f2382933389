-- A variety is spelled as in the first file that has answers for it. Of its details, the last file's count.
select
    variety_id,
    arg_min(variety, (standing <> 'data', source_id, variety)) as variety,
    arg_min(variety, (standing <> 'data', source_id, variety)) as name_in_file,
    arg_max(latitude, (source_id, variety)) as latitude,
    arg_max_null(longitude, (source_id, variety)) filter (latitude is not null) as longitude,
    max(source_id) filter (latitude is not null) as placed_by,
    arg_max(island, (source_id, variety)) as island,
    list_reduce(
        list(map_from_entries(extra) order by source_id, variety) filter (extra is not null),
        lambda earlier, later: map_concat(earlier, later)
    ) as extra
from rows_in_force('source_varieties')
where standing <> 'mention'
group by variety_id
