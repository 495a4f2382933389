-- Aligned segments, counted; read them through sound_correspondences. One row per speaker, hearer and two segments.
create table run_correspondences (
    run_id integer not null,
    speaker_id integer not null,
    hearer_id integer not null,
    a varchar,
    b varchar,
    n bigint not null  -- How often the two are aligned in the words behind the mean.
);
