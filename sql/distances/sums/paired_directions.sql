-- The two directions of each pair side by side: the rows of gaps, but with stale runs included.
-- In single_form_sums the directions are equal, so every gap and its variance is 0.
create or replace macro paired_directions() as table
with means as (
    select *, s_ab / nullif(n_ab, 0) as mean_ab, s_ba / nullif(n_ba, 0) as mean_ba
    from main.pair_sums
)
select
    run_id, a_id, b_id, mean_ab, mean_ba, gap_variance(means, mean_ab, mean_ba) as variance, concepts_either,
    balanced_gap, balanced_variance, n_balanced, first_round_gap
from means
union all
select
    run_id, a_id, b_id, s / nullif(n, 0), s / nullif(n, 0), case when n > 1 then 0 end, n,
    case when n > 0 then 0 end, case when n > 1 then 0 end, 0, null
from main.single_form_sums;
