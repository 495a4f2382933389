-- The working tables as the last build left them. One row per table.
create table built_tables (
    table_name varchar primary key,  -- The table.
    checksum varchar,  -- Checksum of its rows, to notice an edit.
    last_id bigint not null default 0  -- The highest number that a row of it has ever had; none is used twice.
);
