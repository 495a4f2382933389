-- To a sound that has taken the place of theirs, and has none of its own.
create or replace temp table carried as
select $old as stamp where $new not in (select stamp from corrected_spans union select stamp from corrected_times);

update corrected_spans set stamp = $new where stamp in (from carried);
update corrected_times set stamp = $new where stamp in (from carried);

drop table temp.carried;
