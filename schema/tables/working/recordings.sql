-- The sound files that responses point to. One row per file; the sound itself stays outside the study.
create table recordings (
    recording_id integer primary key,  -- Number of the recording.
    audio varchar not null,  -- Path of the file as it was typed.
    path varchar not null unique,  -- Path of the file, relative to the folder of the study.
    stamp varchar  -- Checksum of the sound, when it was last seen.
);
