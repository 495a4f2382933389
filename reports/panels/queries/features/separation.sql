-- Distances between the judged forms of one concept, among at most 25 varieties.
with words as (
    select variety, concept, string_split(segments, ' ') as segments, cognate_sets
    from judged_forms
    where segments is not null and cognate_sets is not null
        and variety in (select variety from forms where segments is not null
            group by variety order by md5(variety) limit 25)
),
pairs as (
    select
        list_has_any(a.cognate_sets, b.cognate_sets) as cognate,
        ipa_distance(a.segments, b.segments, $measure) as distance
    from words as a
    join words as b on a.concept = b.concept and a.variety < b.variety
)
select
    cognate, floor(distance * 20) / 20 as distance_from,
    count(*) / sum(count(*)) over (partition by cognate) as share
from pairs
group by cognate, distance_from
order by all;
