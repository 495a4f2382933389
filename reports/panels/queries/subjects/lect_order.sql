-- Varieties or participants in the order of the dendrogram; any that it lacks follow, by variety.
select lect, cluster
from lects
left join (from clusters where measure = $measure and chosen) using (level, lect)
where level = $level
order by leaf nulls last, variety, lect;
