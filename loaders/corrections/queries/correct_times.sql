-- A word's corrected segments replace its earlier ones, and a landmark
-- the earlier one that meant the same by its label.
delete from corrected_times
where stamp = $stamp and (start + "end") / 2 between $start and $end and (start = "end") = $of_points
    and (not $of_points or (label in (select unnest($marks).label) and transcribed_as = $exported_segments));

insert into corrected_times by name
select $stamp as stamp, $audio as audio, $exported_segments as transcribed_as, unnest($marks, recursive := true);
