-- Remove what the source no longer has, and note where the rows that it still has now stand.
create or replace temp table outgoing as
select elicitation_id, participant_id, concept_id
from loaded_rows
anti join incoming using (digest)
left join elicitations using (elicitation_id)
where loaded_rows.source_id = $source_id and elicitation_id is not null;

delete from elicitations where elicitation_id in (select elicitation_id from outgoing);

update elicitations
set source_row = staged.source_row, extra = map_from_entries(staged.extra)
from loaded_rows
join incoming using (digest)
join staged_forms as staged using (place)
where loaded_rows.source_id = $source_id
    and elicitations.elicitation_id = loaded_rows.elicitation_id
    and (elicitations.source_row, elicitations.extra)
        is distinct from (staged.source_row, map_from_entries(staged.extra));
