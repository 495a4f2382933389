-- No file gives a recording's checksum, so it stays as it was last seen.
select
    recording_id,
    arg_min(named.audio, (source_id, named.audio)) as audio,
    arg_min(named.path, (source_id, named.audio)) as path,
    min(stamp) as stamp
from rows_in_force('source_recordings') as named
left join recordings using (recording_id)
group by recording_id
