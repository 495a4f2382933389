-- The sound of each token as the classifier takes it, from which clips are named. One row per token.
create table phone_sounds (
    run_id integer not null,
    participant varchar not null,
    segment varchar not null,
    as_first float[] not null,  -- Its spectra, other cues and length, in a clip of it and the next phone.
    as_second float[] not null  -- The same in a clip with the phone before.
);
