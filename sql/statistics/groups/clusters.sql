-- Which varieties or participants group together, on the mean of both directions.
-- One row per measure, level, linkage, k, and variety or participant.
create or replace view clusters as
select measure, cluster_quality.level, linkage, k, chosen, cluster, lect, leaf, stat_clusters.silhouette, lect_id
from stat_clusters
join cluster_quality using (run_id, linkage, k)
join lects using (level, lect_id)
order by measure, level, linkage, k, leaf;
