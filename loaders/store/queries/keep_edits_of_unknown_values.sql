-- A study of format 1 did not keep what an edit replaced. Until the file is loaded again, there is nothing to go back
-- to.
insert into stored_edits by name
select (
    select coalesce(max(edit_id), 0) from stored_edits
) + row_number() over (order by row_id, column_name) as edit_id, *
from built_cells as cell
anti join stored_edits using (table_name, row_id, column_name)
where row_id in (select row_id from format_1_rows) and case table_name
    when 'formant_rows' then column_name in ('f1', 'f2') and old is null
    when 'elicitations' then old in ('?', '[?]') and (
        column_name <> 'segments' or row_id in (select elicitation_id from source_forms where form is null)
    )
end;
