-- Raw measurements of vowels. One row per vowel of a recorded response.
create table formant_tokens (
    elicitation_id bigint not null,
    position integer not null,  -- Place of the vowel among the segments of the form, from 1.
    time double,  -- The instant that was measured, in seconds into the sound file.
    f0 double,  -- Fundamental frequency in Hz; NULL where measuring failed.
    f1 double,  -- First formant in Hz; NULL where measuring failed.
    f2 double,  -- Second formant in Hz; NULL where measuring failed.
    f3 double,  -- Third formant in Hz; NULL where measuring failed.
    origin varchar not null  -- Where the values come from: measured here, a TextGrid or a formant table.
);
