delete from corrected_spans
where recording_id = $recording_id and concept_id = $concept_id
    and repetition is not distinct from $repetition and loaded_start is not distinct from $loaded_start;

insert into corrected_spans values ($recording_id, $concept_id, $repetition, $loaded_start, $start, $end);

update recordings set stamp = $stamp where recording_id = $recording_id;
