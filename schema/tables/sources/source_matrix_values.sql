-- The cells of each loaded matrix. One row per source and cell. Its columns are as in matrix_values.
create table source_matrix_values (
    source_id integer not null,
    row_id bigint not null,
    matrix varchar not null,
    speaker varchar not null,
    hearer varchar not null,
    value double not null,
    is_gone boolean not null
);
