-- The members of each cluster under complete link, for every number of clusters from two.
select k, cluster, list(lect_id)
from stat_clusters
join runs using (run_id)
where measure = $measure and level = $level and linkage = 'complete' and k > 1
group by k, cluster
order by k, cluster;
