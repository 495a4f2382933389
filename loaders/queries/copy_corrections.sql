insert into corrected_spans select * replace ($new as recording_id) from corrected_spans where recording_id = $old;
insert into corrected_times select * replace ($new as recording_id) from corrected_times where recording_id = $old;
update recordings set stamp = $stamp where recording_id = $new;

-- If no word points to the old one any more, it must not come back one day with outdated corrections.
delete from recordings where recording_id = $old and not exists (from elicitations where recording_id = $old);
delete from corrected_spans where recording_id not in (select recording_id from recordings);
delete from corrected_times where recording_id not in (select recording_id from recordings);
