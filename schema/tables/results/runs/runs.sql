-- The analyses whose results are stored. One row per measure, level, kind and statistic.
create table runs (
    run_id integer not null,  -- Number of the run.
    measure varchar not null,
    level varchar not null,
    kind varchar not null,  -- measure, the statistics that rest on it, cognates, phones or diphthongs.
    settings varchar not null,  -- The settings of the measure when it was run.
    seed integer not null,  -- Seed of every random step.
    isolect_version varchar not null,  -- The version of isolect that ran it.
    automatic_share double,  -- The share of the cognate judgements behind it that are automatic; NULL if it uses none.
    words_stored boolean,  -- Whether word_variation has its rows; compare() works in either case.
    statistic varchar  -- Of statistics: clusters, reliability, scaling, information, rankings or validation.
);
