-- The changes that you made to the study's data in SQL. One row per changed cell, deleted row or inserted row.
-- One that no longer applies is kept, and applies again if its file goes back. isolect notices edits by other
-- programs at its next command.
create or replace view edits as
select
    edit_id,
    table_name,  -- The table that was changed.
    row_id,  -- Number of the row in that table, such as its elicitation_id.
    about,
    action,  -- update, delete or insert.
    column_name,  -- The column that was updated.
    old,  -- What the files gave when the edit was made, as text.
    new,  -- What you made of it, as text; of an inserted row, all its values.
    applies,  -- Whether the edit is in force.
    problem
from listed_edits()
order by edit_id;
