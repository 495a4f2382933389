-- How far the linguistically nearest sites lie, against the geographically nearest; 0 is best. One row per measure.
-- Per site, the kilometres to 8 neighbours are weighted 2^(−(rank − 1)/2) and summed: L for the one kind, G the other.
-- Sites that are linguistically equally near each count as lying at their mean distance.
create or replace view local_incoherence as
with both_ways as (
    select measure, unnest([speaker, hearer]) as site, unnest([hearer, speaker]) as neighbour, mean
    from variation
    where level = 'variety'
),
pairs as (
    select measure, site, neighbour, km, round(avg(mean), 12) as distance
    from both_ways
    join geographic_distances on speaker = site and hearer = neighbour
    group by measure, site, neighbour, km
    having count(mean) > 0
),
with_ties as (
    select *, avg(km) over (partition by measure, site, distance) as tied_km
    from pairs
),
nearest as (
    select measure, arg_min(tied_km, distance, 8) as by_language, min(km, 8) as by_place
    from with_ties
    group by measure, site
),
sites as (
    select
        measure,
        list_sum(list_transform(by_language, lambda km, rank: km * 2 ^ ((1 - rank) / 2))) as linguistic,
        list_sum(list_transform(by_place, lambda km, rank: km * 2 ^ ((1 - rank) / 2))) as geographic
    from nearest
    where len(by_place) > 1 and by_place[-1] > 0
)
select
    measure,
    favg((linguistic - geographic) / geographic) as incoherence,  -- The mean of (L − G) / G.
    count(geographic) as n_sites,  -- Sites with coordinates and at least two neighbours, not all in one spot.
    case when count(geographic) = 0 then 'it takes three varieties with coordinates' end as note
from runs
left join sites using (measure)
where kind = 'measure' and level = 'variety'
group by measure
order by measure;
