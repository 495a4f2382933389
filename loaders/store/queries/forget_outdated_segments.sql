-- A corrected form is segmented anew, unless its segments were set along with it.
delete from stored_edits
where table_name = 'elicitations' and column_name = 'segments' and row_id in (
    select row_id from isolect_touched where column_name = 'form'
    except
    select row_id from isolect_touched where column_name = 'segments'
);

-- So is a copy of a row that was inserted with another form.
delete from stored_edits
where table_name = 'elicitations' and column_name = 'segments' and row_id in (
    select copy.elicitation_id
    from elicitations as copy
    semi join (from isolect_touched where column_name = '(row)') on row_id = copy.elicitation_id
    join elicitations as original using (source_id, source_row, segments)
    where original.elicitation_id <> copy.elicitation_id
    group by copy.elicitation_id
    having bool_and(original.form <> copy.form)
);
