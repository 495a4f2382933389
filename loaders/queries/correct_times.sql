-- A word's corrected segments replace its earlier ones, and a landmark the earlier one of its label.
delete from corrected_times
where recording_id = $recording_id and (start + "end") / 2 between $start and $end and (start = "end") = $of_points
    and (not $of_points or label in (select unnest($marks).label));

insert into corrected_times by name
select $recording_id as recording_id, $segments as segments, unnest($marks, recursive := true);

update recordings set stamp = $stamp where recording_id = $recording_id;
