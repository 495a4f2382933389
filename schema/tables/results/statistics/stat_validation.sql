-- Agreement with outside matrices; read it through validation. One row per run, matrix and treatment of directions.
create table stat_validation (
    run_id integer not null,
    matrix varchar not null,  -- Name of the outside matrix, or geography.
    directions varchar not null,  -- averaged over the two directions, or directional.
    r double,  -- Pearson's correlation.
    p_value double,  -- Two-sided, by Mantel's test.
    n_varieties integer not null,  -- Varieties that are in both.
    n_pairs bigint not null,  -- Pairs that have both figures.
    note varchar
);
