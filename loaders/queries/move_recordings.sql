-- The rows that a source still has point to the same recordings, which may lie elsewhere now.
update recordings set path = moved.path
from (
    select recording_id, min(staged_recordings.path) as path
    from loaded_rows
    join incoming using (digest)
    join staged_forms using (place)
    join staged_recordings using (audio)
    join (select elicitation_id, recording_id from elicitations) using (elicitation_id)
    where source_id = $source_id and staged_recordings.path not in (select path from recordings)
    group by recording_id
    qualify row_number() over (partition by min(staged_recordings.path) order by recording_id) = 1
) as moved
where recordings.recording_id = moved.recording_id;

update sources set loaded_in = $folder where source_id = $source_id;
