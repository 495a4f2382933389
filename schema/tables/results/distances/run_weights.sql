-- The fitted feature space of a run; read it through feature_weights. One row per fit and parameter.
create table run_weights (
    run_id integer not null,
    a_id integer,  -- One lect of the pair that was fitted; NULL for a fit to the whole study.
    b_id integer,  -- The other lect of the pair.
    kind varchar not null,  -- weight of a feature, position of a place or of a constriction, or indel cost.
    parameter varchar not null,  -- Name of the feature, place or constriction.
    value double not null  -- Its fitted value. Weights are scaled so that non-cognates are 1 apart on average.
);
