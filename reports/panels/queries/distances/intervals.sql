-- Both directions of each pair: of all pairs in a small study, or else of those with one variety or participant,
-- evenly thinned to 40.
with cells as (
    from variation where measure = $measure and level = $level
),
pairs as (
    select
        there.speaker as a, there.hearer as b, there.mean, there.ci_low, there.ci_high,
        back.mean as back_mean, back.ci_low as back_low, back.ci_high as back_high,
        row_number() over (order by there.mean + back.mean, a, b) as place, count(*) over () as n_pairs
    from cells as there
    join cells as back on back.speaker = there.hearer and back.hearer = there.speaker
    where there.mean + back.mean is not null
        and case when $all_pairs then there.speaker < there.hearer else there.speaker = $focus end
)
from pairs
where (place - 1) % ceil(n_pairs / 40) = 0
order by place;
