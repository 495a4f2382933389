-- Where the working tables differed from the files after the last build. One row per cell.
-- A difference that is not listed here is a new edit.
create table built_cells (
    table_name varchar not null,  -- The working table.
    row_id bigint not null,
    column_name varchar not null,  -- The column.
    extra_key varchar,  -- For the column extra, the entry.
    old varchar,  -- What the files give, as text.
    new varchar  -- What the build made of it, as text.
);
