-- Remove what the source no longer has. In the rows that it still has, change only what changed in the file.
create or replace temp table outgoing as
select elicitation_id, participant_id, concept_id
from loaded_rows
anti join incoming using (digest)
left join elicitations using (elicitation_id)
where loaded_rows.source_id = $source_id and elicitation_id is not null;

create or replace temp table formerly_measured as
select distinct participant_id from formant_rows where source_id = $source_id;

delete from elicitations where elicitation_id in (select elicitation_id from outgoing);

create or replace temp table kept as
select
    elicitation_id, incoming.*, source_row, source_column, cognate_sets, loan, textgrid, cell, note, extra,
    incoming.coding_digest is distinct from loaded_rows.coding_digest as recoded,
    incoming.extra_digest is distinct from loaded_rows.extra_digest as annotated
from loaded_rows
join incoming using (digest)
join staged_forms using (place)
where source_id = $source_id;

update elicitations set source_row = kept.source_row, source_column = kept.source_column
from kept where kept.elicitation_id = elicitations.elicitation_id 
    and (kept.source_row, kept.source_column) is distinct from (elicitations.source_row, elicitations.source_column);

update elicitations set cognate_sets = kept.cognate_sets, loan = kept.loan
from kept where kept.elicitation_id = elicitations.elicitation_id and recoded;

update elicitations set textgrid = kept.textgrid, cell = kept.cell, note = kept.note, extra = map_from_entries(kept.extra)
from kept where kept.elicitation_id = elicitations.elicitation_id and annotated;

update loaded_rows set coding_digest = kept.coding_digest, extra_digest = kept.extra_digest
from kept where kept.elicitation_id = loaded_rows.elicitation_id and (recoded or annotated);
