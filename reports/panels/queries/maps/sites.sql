-- The varieties that have coordinates, with their cluster and their place in the classical scaling.

select variety, latitude, longitude, island, cluster, x, y, z
from varieties
semi join lects on lects.level = 'variety' and lect_id = variety_id
left join (select lect as variety, cluster from clusters where measure = $measure and level = 'variety' and chosen)
    using (variety)
left join (
    select lect as variety, x, y, z from mds
    where measure = $measure and level = 'variety' and method = 'classical' and dimensions = 3
) using (variety)
where latitude is not null and longitude is not null
order by variety;
