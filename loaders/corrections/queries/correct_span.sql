-- Replace the corrected start and end of one word.
delete from corrected_spans
where stamp = $stamp and concept_id = $concept_id
    and repetition is not distinct from $repetition and loaded_start is not distinct from $loaded_start;

insert into corrected_spans values ($stamp, $audio, $concept_id, $repetition, $loaded_start, $start, $end);
