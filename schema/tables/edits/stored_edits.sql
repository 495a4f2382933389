-- The changes that you made to the working tables; read them through edits. One row per changed cell.
-- Delete a row to take that edit back. A row that you inserted or deleted has the cell (row).
create table stored_edits (
    edit_id bigint not null,  -- Number of the edit.
    table_name varchar not null,  -- The table that was changed.
    row_id bigint,  -- Number of the row in that table; NULL if another row has since taken that number.
    about varchar,  -- The row, in the words of its file.
    column_name varchar not null,  -- The column that was changed.
    extra_key varchar,  -- For the column extra, the entry that was changed.
    old varchar,  -- What the files gave when the edit was made, as text.
    new varchar,  -- What you made of it, as text.
    problem varchar  -- Why the edit does not apply; NULL if it does.
);
