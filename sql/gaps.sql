-- The two directions of each pair side by side; asymmetry adds names and tests. One row per run and unordered pair.
create or replace view gaps as
with means as (
    select *, s_ab / nullif(n_ab, 0) as mean_ab, s_ba / nullif(n_ba, 0) as mean_ba
    from pair_sums
)
select
    run_id,
    a_id,
    b_id,
    mean_ab,  -- Mean from a to b.
    mean_ba,  -- Mean from b to a.
    gap_variance(means, mean_ab, mean_ba) as variance,  -- Squared standard error of their difference.
    concepts_either,
    balanced_gap,
    balanced_variance,
    n_balanced,
    first_round_gap
from means
union all
select
    run_id, a_id, b_id, s / nullif(n, 0), s / nullif(n, 0), case when n > 1 then 0 end, n,
    case when n > 0 then 0 end, case when n > 1 then 0 end, 0, null
from single_form_sums;
