-- Words whose edges were moved in Praat and loaded back. One row per word.
-- A word is known by its place in a recording, so the correction outlasts a change to its transcription.
create table corrected_spans (
    stamp varchar not null,  -- Checksum of the sound. A correction goes by that, wherever the file lies.
    audio varchar not null,  -- Path of the file as it was typed.
    concept_id integer not null,
    repetition integer,  -- Which saying of the form this is.
    loaded_start double,  -- Its start as it was loaded; NULL if it had none.
    start double not null,  -- Where it starts, in seconds into the sound file.
    "end" double not null  -- Where it ends.
);
