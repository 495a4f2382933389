-- What a study of format 1 knew of each file: only checksums. One row per row of a file that has not been loaded since.
-- At that load they tell which rows the file had all along, and so which differences in the study are edits.
create table format_1_rows (
    source_id integer not null,
    digest ubigint not null,  -- Checksum of the row as the file gave it, less the two parts below.
    coding_digest ubigint,  -- Checksum of its cognate sets and loan flag; of a measurement, its f0, F3 and glides.
    extra_digest ubigint,  -- Checksum of its TextGrid and its other columns.
    row_id bigint  -- The response or measurement that the row became; NULL for other kinds of row.
);
