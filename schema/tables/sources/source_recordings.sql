-- The sound files that each file points to. One row per source and path as typed. Its columns are as in recordings.
create table source_recordings (
    source_id integer not null,
    recording_id integer,
    audio varchar not null,
    path varchar not null,
    is_gone boolean not null
);
