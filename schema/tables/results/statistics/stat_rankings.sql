-- Tests of each rank against the next; read them through rankings. One row per run, role and variety.
create table stat_rankings (
    run_id integer not null,
    role varchar not null,
    lect_id integer not null,
    rank bigint not null,  -- 1 is the closest to the reference.
    mean double not null,  -- Mean distance, as in variation.
    next_id integer,  -- The variety of the next rank.
    difference double,  -- This mean less the next.
    ci_low double,  -- Lower bound of the 95% interval of the difference.
    ci_high double,  -- Upper bound of the 95% interval of the difference.
    p_value double  -- Two-sided, paired by concept.
);
