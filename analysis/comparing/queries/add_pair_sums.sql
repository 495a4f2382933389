-- Stores a run's staged sums in pair_sums.
-- The balanced sums are needed for nothing but their gap, so only that is kept.
insert into pair_sums by name
with means as (
    select
        *,
        balanced.s_ab / nullif(balanced.n_ab, 0) as mean_ab,
        balanced.s_ba / nullif(balanced.n_ba, 0) as mean_ba
    from staged_sums
)
select
    * exclude (balanced, mean_ab, mean_ba), $run_id as run_id,
    gap_of(mean_ab, mean_ba) as balanced_gap, gap_variance(balanced, mean_ab, mean_ba) as balanced_variance
from means;
