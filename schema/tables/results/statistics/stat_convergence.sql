-- How means settle as concepts are added; read it through convergence_curves. One row per run, pair and size.
create table stat_convergence (
    run_id integer not null,
    speaker_id integer not null,
    hearer_id integer not null,
    n_concepts bigint not null,  -- Number of concepts so far.
    mean double not null,  -- The mean so far, in one random order of the concepts.
    band_low double not null,  -- Its 2.5th percentile over 100 orders.
    band_high double not null  -- Its 97.5th percentile over 100 orders.
);
