-- The files that were loaded. One row per file.
create table sources (
    source_id integer primary key,  -- Number of the source.
    source varchar not null,  -- Path of the file, relative to the folder of the study.
    layout varchar not null  -- How the file was understood.
);
