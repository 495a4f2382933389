delete from formant_rows where source_id = $source_id;

insert into formant_rows by name
select
    staged.* exclude (place, variety, participant, extra), participant_id, map_from_entries(staged.extra) as extra,
    $source_id as source_id
from staged_formants as staged
join participant_ids as who on who.variety = staged.variety and who.participant is not distinct from staged.participant
order by staged.place;
