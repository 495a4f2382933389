-- The sound of each token as the classifier takes it, from which clips are named. One row per token.
create table phone_sounds (
    run_id integer not null,
    segment varchar not null,
    features float[] not null  -- Its spectra and other cues, in five parts, and its length.
);
