-- Raw measurements of vowels; read them through vowel_tokens. One row per vowel of a recorded response.
create table formant_tokens (
    elicitation_id bigint not null,
    position integer not null,  -- Place among the segments of the form, from 1.
    vowel varchar not null,  -- The vowel: its segment or, in a formant table, its label.
    category varchar not null,  -- The vowel without its tone marks, by which tokens are grouped.
    time double,  -- The instant that was measured, in seconds into the sound file.
    f0 double,  -- Fundamental frequency in Hz; NULL where measuring failed.
    f1 double,  -- First formant in Hz; NULL where measuring failed.
    f2 double,  -- Second formant in Hz; NULL where measuring failed.
    f3 double,  -- Third formant in Hz; NULL where measuring failed.
    track struct("time" double, f1 double, f2 double, f3 double)[],  -- The formants at 20, 35, 50, 65 and 80% of the vowel.
    clipped boolean,  -- Whether the wave is cut off there, by too loud a recording.
    origin varchar  -- What placed it: the aligner, a textgrid's boundaries, a landmark that was set by hand, or a formant table.
);
