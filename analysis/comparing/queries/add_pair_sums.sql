-- The balanced sums are needed for nothing but their gap, so only that is kept.
insert into pair_sums by name
with means as (
    select *, balanced.s_ab / nullif(balanced.n_ab, 0) as m1, balanced.s_ba / nullif(balanced.n_ba, 0) as m2
    from staged_sums
)
select
    * exclude (balanced, m1, m2), $run_id as run_id,
    gap_of(m1, m2) as balanced_gap, gap_variance(balanced, m1, m2) as balanced_variance
from means;
