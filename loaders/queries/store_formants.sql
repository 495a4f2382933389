-- The measurements that the file still has stay as they are in the study, edited or deleted.
create or replace temp table measured as
select staged.* exclude (variety, participant) replace (map_from_entries(staged.extra) as extra), participant_id, digest
from staged_formants as staged
join incoming_details as details on details.kind = 'formant' and details.place = staged.place
join participant_ids as who on who.variety = staged.variety and who.participant is not distinct from staged.participant;

delete from formant_rows where source_id = $source_id and digest not in (select digest from measured);

update formant_rows set source_row = measured.source_row, participant_id = measured.participant_id, extra = measured.extra
from measured where source_id = $source_id and measured.digest = formant_rows.digest;

insert into formant_rows by name
select * exclude (place), $source_id as source_id
from measured
where place in (select place from changed_details where kind = 'formant')
order by place;

drop table temp.measured;
