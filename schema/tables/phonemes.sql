-- The segments that occur in the study. One row per segment.
create table phonemes (
    segment varchar primary key,
    kind varchar not null  -- consonant, vowel, tone, or unknown for a symbol outside the IPA.
);
