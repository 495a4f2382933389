-- What each source held when it was last loaded. One row per response, variety, participant or concept.
-- Loading a corrected file touches only the rows that changed in it, so edits made in the study survive.
create table loaded_rows (
    source_id integer not null,
    digest ubigint not null,  -- Checksum of the row as the file gave it, less the two parts below.
    coding_digest ubigint,  -- Checksum of its cognate sets and loan flag.
    extra_digest ubigint,  -- Checksum of its TextGrid and its other columns.
    elicitation_id bigint  -- The response that the row became; NULL for other kinds of row.
);
