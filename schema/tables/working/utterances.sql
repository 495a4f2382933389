-- Recorded speech with its words, for the diphthong trials. One row per utterance.
create table utterances (
    source_id integer,
    participant varchar not null,  -- Name of the person who speaks.
    audio varchar not null,  -- Path of the file as it was typed.
    path varchar not null,  -- Path of the file, relative to the folder of the study.
    start double,  -- Where it starts, in seconds into the sound file.
    "end" double,  -- Where it ends.
    transcript varchar not null,  -- Its words, as the dictionary spells them.
    row_id bigint
);
