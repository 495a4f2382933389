-- How well each fit of a run tells cognates from other words; read it through feature_fits. One row per fit.
create table run_fits (
    run_id integer not null,
    a_id integer,  -- One variety or participant of the pair that was fitted; NULL for a fit to the whole study.
    b_id integer,  -- The other of the pair.
    separation double,  -- Difference of the two means over the sum of the two standard deviations, on the words fitted.
    held_out_separation double,  -- The same on concepts that the fit has not seen, in five folds.
    unit_separation double,  -- The same under unit costs, which need no fit: the figure to beat.
    cognate_mean double,  -- Mean distance between cognates.
    cognate_sd double,  -- Its standard deviation.
    non_cognate_mean double,  -- Mean distance between other words for one concept: 1, by the scaling.
    non_cognate_sd double,  -- Its standard deviation.
    n_cognate_pairs bigint not null,  -- Pairs of cognates.
    n_non_cognate_pairs bigint not null,  -- Pairs of other words for one concept.
    note varchar  -- Why a figure is missing, or that a sample was used.
);
