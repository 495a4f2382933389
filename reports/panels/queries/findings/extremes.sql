-- The pairs with the least and the greatest mean of both directions, and how many others their intervals reach.
with cells as (
    from variation where measure = $measure and level = $level
),
pairs as (
    select
        there.speaker as a, there.hearer as b, there.mean, there.ci_low, there.ci_high, there.n_concepts,
        back.mean as back_mean, back.ci_low as back_low, back.ci_high as back_high, there.mean + back.mean as total,
        least(there.ci_low, back.ci_low) as low, greatest(there.ci_high, back.ci_high) as high
    from cells as there
    join cells as back on back.speaker = there.hearer and back.hearer = there.speaker
    where there.speaker < there.hearer and there.mean + back.mean is not null
),
ends as (
    (select 'closest' as "end", * from pairs order by total, a, b limit 1)
    union all
    (select 'farthest', * from pairs order by total desc, a, b limit 1)
)
select
    *, (select count(*) from pairs) as n_pairs,
    (select count(*) - 1 from pairs where coalesce(pairs.low <= ends.high and pairs.high >= ends.low, true))
        as n_overlapping
from ends
order by "end";
