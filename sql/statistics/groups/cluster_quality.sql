-- How well each clustering holds together. One row per measure, level, linkage and number of clusters.
create or replace view cluster_quality as
with scores as (
    select run_id, linkage, k, favg(silhouette) as silhouette, avg(misplaced::integer) as loo_error
    from stat_clusters
    group by run_id, linkage, k
),
candidates as (
    select
        scores.*, measure, level,
        scores.linkage = coalesce(chosen.linkage, usual_linkage) as shown,
        row_number() over (
            partition by measure, level, scores.linkage
                order by abs(k - n_clusters), round(silhouette, 12) desc nulls last, k
        ) as preference
    from scores
    join fresh_runs as runs using (run_id)
    join measures using (measure)
    join measure_methods using (method)
    cross join statistics_settings as chosen
)
select
    measure,
    level,
    linkage,
    k,
    silhouette,  -- Mean silhouette, from -1 to 1: higher is tighter.
    loo_error,  -- Share of the varieties or participants that, left out, their nearest neighbour would put in another cluster.
    shown and preference = 1 as chosen,  -- Whether this is the clustering that shibboleths and the report use.
    run_id
from candidates
order by all;
