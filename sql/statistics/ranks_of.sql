-- Varieties or participants by their distance from a reference, each tested against the next.
-- `ranked_observations` has role, lect_id, lect, item, s and n.
create or replace macro ranks_of(ranked_observations) as table
with to_rank as (
    from query_table(ranked_observations)
),
means as (
    select role, lect_id, lect, fsum(s) / fsum(n) as mean
    from to_rank
    group by role, lect_id, lect
),
neighbours as (
    select role, lect_id as x_id, mean, rank() over by_mean as rank, lead(lect_id) over in_line as y_id
    from means
    window
        by_mean as (partition by role order by round(mean, 12)),
        in_line as (partition by role order by round(mean, 12), lect)
)
select role, x_id as lect_id, rank, mean, neighbours.y_id as next_id, difference, ci_low, ci_high, p_value
from neighbours
left join paired_tests('to_rank', 'neighbours') using (role, x_id);
