-- The recording that a TextGrid names: by its path or, if the study has moved since, by its one name as typed.
select coalesce(
    min(recording_id) filter (path = $path),
    case when count(*) filter (ends_with('/' || $path, '/' || audio)) = 1
        then min(recording_id) filter (ends_with('/' || $path, '/' || audio)) end
)
from recordings;
