-- The candidates of each round; read them through diphthong_trials. One row per run, round and candidate.
create table diphthong_rounds (
    run_id integer not null,
    round integer not null,  -- Number of the round; 0 is the dictionary as it is.
    basis varchar not null,  -- baseline; recordings, for candidates that were heard or added; or the diphthong's definition.
    replaced varchar not null,  -- The diphthong.
    candidate varchar not null,  -- What stands in for the diphthong: a phone or several.
    phones varchar not null,  -- Its phones, separated by spaces.
    rule varchar,  -- The replacement as a rule, in IPA.
    share double not null  -- How often forced alignment chose it, among the round's candidates.
);
