update recordings
set stamp = changed.stamp
from (select unnest($changed, recursive := true)) as changed
where recordings.recording_id = changed.recording_id;
