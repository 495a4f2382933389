-- The two directions of each pair side by side; asymmetry adds names and tests. One row per run and unordered pair.
create or replace view gaps as
select
    run_id,
    a_id,
    b_id,
    mean_ab,  -- Mean from a to b.
    mean_ba,  -- Mean from b to a.
    variance,  -- Squared standard error of their difference.
    concepts_either,
    balanced_gap,
    balanced_variance,
    n_balanced,
    first_round_gap
from paired_directions()
semi join fresh_runs using (run_id);
