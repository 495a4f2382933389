-- Tests of whether x or y is closer to a reference, paired over the concepts that count for either.
-- `observations` has role, lect_id, item, s and n; `comparisons` has role, x_id and y_id.
create or replace macro paired_tests(observations, comparisons) as table
with totals as (
    select role, lect_id, fsum(s) / fsum(n) as mean, fsum(n) as total
    from query_table(observations)
    group by role, lect_id
),
residuals as (
    select role, lect_id, item, (s - mean * n) / total as residual
    from query_table(observations)
    join totals using (role, lect_id)
),
by_concept as (
    select role, x_id, y_id, fsum(side * residual) as z
    from (select *, unnest([x_id, y_id]) as lect_id, unnest([1, -1]) as side from query_table(comparisons))
    join residuals using (role, lect_id)
    group by role, x_id, y_id, item
),
-- Rounding makes a variance that is mere rounding error exactly 0.
variances as (
    select
        role, x_id, y_id, count(*) as n_concepts,
        round(fsum(z * z) * count(*) / nullif(count(*) - 1, 0) * 1e24) / 1e24 as variance
    from by_concept
    group by role, x_id, y_id
)
select
    variances.role, x_id, y_id, x.mean as x_mean, y.mean as y_mean,
    gap_of(x.mean, y.mean) as difference,
    difference - t_critical(n_concepts - 1) * sqrt(variance) as ci_low,
    difference + t_critical(n_concepts - 1) * sqrt(variance) as ci_high,
    p_value_of(gap_of(x.mean, y.mean), variance, n_concepts - 1) as p_value,
    n_concepts
from variances
left join totals as x on x.role = variances.role and x.lect_id = x_id
left join totals as y on y.role = variances.role and y.lect_id = y_id;
