-- Distances or scores from elsewhere, such as a perception test; read them through outside_matrices. One row per cell.
create table matrix_values (
    matrix varchar not null,  -- Name of the matrix: that of its file.
    speaker_id integer not null,  -- The speaker's variety_id.
    hearer_id integer not null,  -- The hearer's variety_id.
    value double not null,  -- The distance or score.
    source_id integer,
    row_id bigint
);
