-- Vowels that were measured elsewhere; read them through vowel_tokens. One row per row of a formant table.
create table formant_rows (
    source_id integer,
    source_row integer,  -- Row of the file.
    participant_id integer not null,
    concept varchar,  -- The concept, word or context that the table names.
    form varchar,
    repetition integer,  -- Which saying of the word this is.
    position integer,  -- Place among the segments of the form, from 1.
    vowel varchar not null,  -- The vowel: its segment or, in a formant table, its label.
    time double,  -- The instant that was measured, in seconds into the sound file.
    f0 double,  -- Fundamental frequency in Hz; NULL where measuring failed.
    f1 double,  -- First formant in Hz; NULL where measuring failed.
    f2 double,  -- Second formant in Hz; NULL where measuring failed.
    f3 double,  -- Third formant in Hz; NULL where measuring failed.
    glide_f1 double,  -- First formant of the glide in Hz, where a table gives it.
    glide_f2 double,  -- Second formant of the glide in Hz.
    glide_f3 double,  -- Third formant of the glide in Hz.
    extra map(varchar, varchar),
    row_id bigint
);
