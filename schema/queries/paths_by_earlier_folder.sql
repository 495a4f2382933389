-- Each folder that the study was in when it loaded recordings, with the files that it loaded there.
with paths as (
    select source_id, source as path from sources
    union select source_id, path from source_recordings
    union select source_id, path from source_utterances
)
select loaded_in, list(path order by path)
from paths
join sources using (source_id)
where loaded_in is not null
group by loaded_in
order by loaded_in;
