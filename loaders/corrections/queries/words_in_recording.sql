-- The words in the recording with this checksum, under the names by which a TextGrid knows them.
select stamp, audio, concept_id, coalesce(name_in_file, concept) as concept, repetition, start as loaded_start, segments
from elicitations
join concepts using (concept_id)
join recordings using (recording_id)
where stamp = $stamp;
