-- Cronbach's alpha for random subsets of the concepts; read it through reliability_curve. One row per run and size.
create table stat_reliability (
    run_id integer not null,
    n_concepts integer not null,  -- Number of concepts; the largest is that of all whose distances vary.
    alpha double,  -- Cronbach's alpha, averaged over 100 subsets of this size.
    alpha_low double,  -- Its 2.5th percentile over the subsets.
    alpha_high double,  -- Its 97.5th percentile over the subsets.
    mean_r double  -- Mean correlation between two concepts' distances over the pairs of varieties or participants.
);
