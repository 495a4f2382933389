select recording_id, concept_id, coalesce(name_in_file, concept) as concept, repetition, start as loaded_start, segments
from elicitations
join concepts using (concept_id)
where recording_id = $recording_id;
