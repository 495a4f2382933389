-- How much each feature varies, in bits. One row per cosine measure, level, k, cluster and feature.
-- A variety's weight is shared equally among its variants; having none is the value "absent", and unknown is left out.
-- Clusters are by complete link; k = 1 is the whole study.
create or replace view feature_entropy as
with shares as (
    select *, 1 / count(*) over (partition by measure, level, lect_id, feature) as share
    from measure_variants
    where measure in (select measure from measures join measure_methods using (method) where item = 'feature')
),
groupings as (
    select measure, level, lect_id, k, cluster
    from stat_clusters
    join fresh_runs using (run_id)
    where linkage = 'complete' and k > 1
    union all
    select distinct measure, level, lect_id, 1, 1 from run_lects
),
counts as (
    select measure, level, k, cluster, feature, feature_group, fsum(share) as n
    from shares
    join groupings using (measure, level, lect_id)
    group by measure, level, k, cluster, feature, feature_group, variant
)
select
    measure, level, k, cluster, feature, feature_group,
    greatest(0, round(log2(fsum(n)) - fsum(n * log2(n)) / fsum(n), 12)) as entropy,  -- In bits.
    round(fsum(n))::bigint as n_lects  -- Varieties or participants for which the feature is known.
from counts
group by measure, level, k, cluster, feature, feature_group;
