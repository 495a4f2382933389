-- Boundaries and landmarks that were corrected in Praat and loaded back. One row per interval or point.
-- They win over the aligner in every later run; delete a row to give it back its say.
create table corrected_times (
    stamp varchar not null,
    audio varchar not null,
    start double not null,  -- Where it starts, in seconds into the sound file.
    "end" double not null,  -- Where it ends; a landmark ends where it starts.
    label varchar not null,  -- The segment; for a landmark, the vowel and its position.
    transcribed_as varchar  -- The segments that its word had in the TextGrid, so that a landmark stays with its vowel when they change.
);
