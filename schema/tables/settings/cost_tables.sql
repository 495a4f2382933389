-- Your own segment costs, for a measure whose costs setting names the table. One row per table and edit.
-- An edit that is not listed costs what its reverse does, or else 1; keeping a segment costs 0.
create table cost_tables (
    cost_table varchar not null,  -- Name of the table.
    a varchar,  -- The speaker's segment; NULL for an insertion.
    b varchar,  -- The hearer's segment; NULL for a deletion.
    cost double not null  -- Cost of the edit, from 0.
);
