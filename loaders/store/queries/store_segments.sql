update isolect_next set segments = new.segments from staged_segments as new where new.row_id = isolect_next.row_id;

-- Segments that the edited form gives anyway are no edit of their own, so they go when that edit is taken back.
delete from stored_edits
where table_name = 'elicitations' and column_name = 'segments'
    and row_id in (select row_id from staged_segments where is_needless);
