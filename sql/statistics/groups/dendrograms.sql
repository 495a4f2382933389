-- The groups that each clustering forms, and how often resampled concepts form them too. One row per merge.
create or replace view dendrograms as
with leaves as (
    select run_id, linkage, list(lect order by leaf) as leaves
    from stat_clusters
    join run_lects using (run_id, lect_id)
    where k = 1
    group by run_id, linkage
)
select
    measure, level, linkage, step, height, support,
    leaves[first_leaf:last_leaf] as members,  -- The varieties or participants of the merged group.
    first_leaf, split_leaf, last_leaf
from stat_merges
join fresh_runs as runs using (run_id)
join leaves using (run_id, linkage)
order by measure, level, linkage, step;
