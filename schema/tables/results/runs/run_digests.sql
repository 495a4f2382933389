-- What each run was computed from. One row per run and input.
create table run_digests (
    run_id integer not null,
    input varchar not null,  -- Name of the input, as in input_digests.
    digest varchar  -- Its checksum when the run was made; NULL if there was no such input.
);
