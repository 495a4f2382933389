-- The fitted feature space of a run; read it through feature_weights. One row per fit and parameter.
create table run_weights (
    run_id integer not null,
    a_id integer,  -- One variety or participant of the pair that was fitted; NULL for a fit to the whole study.
    b_id integer,  -- The other of the pair.
    kind varchar not null,  -- What the value is: a feature's weight, the position of a place or constriction, or the indel cost.
    parameter varchar not null,  -- Name of the feature, place or constriction.
    value double not null  -- Its fitted value. Weights are scaled so that non-cognates are 1 apart on average.
);
