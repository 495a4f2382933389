-- The rows that the file still has stay as they are in the study, edited or deleted.
create or replace temp table measured as
select staged.*, digest from staged_formants as staged join incoming_details using (place) where kind = 'formant';

delete from formant_rows where source_id = $source_id and digest not in (select digest from measured);

update formant_rows set source_row = measured.source_row
from measured where source_id = $source_id and measured.digest = formant_rows.digest;

insert into formant_rows by name
select
    measured.* exclude (place, variety, participant, extra), participant_id, map_from_entries(measured.extra) as extra,
    $source_id as source_id
from measured
join participant_ids as who on who.variety = measured.variety and who.participant is not distinct from measured.participant
where measured.place in (select place from changed_details where kind = 'formant')
order by measured.place;

drop table temp.measured;
