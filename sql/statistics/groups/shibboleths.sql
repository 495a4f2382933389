-- The variants that mark each of the chosen clusters. One row per measure, level, cluster, feature and variant.
-- They are forms; for the cognate measure cognate sets, and for a feature table its variants.
create or replace view shibboleths as
with members as (
    select
        measure, level, cluster, lect_id,
        count(*) over (partition by measure, level, cluster) as size,
        count(*) over (partition by measure, level) as n_lects
    from clusters
    where chosen and k > 1
),
counts as (
    select
        measure, level, cluster, feature, variant, size, size / n_lects as share, count(*) as inside,
        sum(count(*)) over (partition by measure, level, feature, variant) as overall
    from measure_variants
    join members using (measure, level, lect_id)
    where variant is not null
    group by measure, level, cluster, feature, variant, size, n_lects
)
select
    measure,
    level,
    cluster,
    feature,
    variant,
    inside / size as representativeness,  -- Share of the cluster that has the variant.
    (inside / overall - share) / (1 - share) as distinctiveness,  -- (O − Z) / (1 − Z): O is the share of its occurrences inside the cluster, and Z the cluster's share of all varieties or participants.
    (representativeness + distinctiveness) / 2 as score,  -- The mean of the two.
    inside as n_inside,  -- Members of the cluster that have it.
    (overall - inside)::bigint as n_outside  -- Varieties or participants outside the cluster that have it.
from counts;
