-- The chosen clusters, each with its first 12 members.

select cluster, count(*) as size, array_to_string(list(lect order by leaf)[:12], ', ')
    || case when count(*) > 12 then ', …' else '' end as members
from clusters
where measure = $measure and level = $level and chosen
group by cluster
order by cluster;
