-- The measurements that the file still has stay as they are in the study, edited or deleted.
create or replace temp table measured as
select
    staged.* exclude (variety, participant, who) replace (map_from_entries(staged.extra) as extra), participant_id, digest,
    participant_id as loaded_for, md5_number_lower(json_array(f0, f3, glide_f1, glide_f2, glide_f3)) as rest_digest
from staged_formants as staged
join incoming_details as details on details.kind = 'formant' and details.place = staged.place
join participant_ids as known on known.variety = staged.variety and known.participant is not distinct from staged.participant;

delete from formant_rows where source_id = $source_id and digest not in (select digest from measured);

update formant_rows
set source_row = new.source_row, extra = new.extra, loaded_for = new.loaded_for,
    participant_id = if(new.loaded_for = formant_rows.loaded_for, formant_rows.participant_id, new.participant_id)
from measured as new where source_id = $source_id and new.digest = formant_rows.digest;

update formant_rows
set f0 = new.f0, f3 = new.f3, glide_f1 = new.glide_f1, glide_f2 = new.glide_f2, glide_f3 = new.glide_f3, rest_digest = new.rest_digest
from measured as new where source_id = $source_id and new.digest = formant_rows.digest and new.rest_digest <> formant_rows.rest_digest;

insert into formant_rows by name
select * exclude (place), $source_id as source_id
from measured
where place in (select place from changed_details where kind = 'formant')
order by place;

drop table temp.measured;
