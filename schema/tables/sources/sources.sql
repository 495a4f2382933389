-- The files that were loaded. One row per file. Their rows, as read, are in the tables whose names start with source_.
create table sources (
    source_id integer primary key,  -- Number of the source.
    source varchar not null,  -- Path of the file, relative to the folder of the study; or its URL.
    sheet varchar,  -- The sheet, where a workbook is several sources.
    layout varchar not null,  -- How the file was understood.
    loaded_in varchar,  -- Where the study was when it loaded a file with recordings, to find them if it moves without them.
    options varchar not null,  -- The options and the transcription profile that it was read with, as JSON.
    checksum varchar,  -- Checksum of the file, by which it is known under another name.
    replaced_by integer  -- A later source that repeats all its rows, and counts in its place until that is removed.
);
