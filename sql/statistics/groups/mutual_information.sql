-- How much one feature tells about another, in bits (Nagy, Zhang, Nagy and Schneider 2005).
-- One row per cosine measure, level, k, cluster and two features.
-- Clusters are by complete link; k = 1 is the whole study.
-- Few varieties or participants and many variants give a high figure by chance alone.
create or replace view mutual_information as
select
    measure,
    level,
    k,
    cluster,
    side_a.feature as feature_a,  -- The first of the two features, by name.
    side_b.feature as feature_b,  -- The second.
    side_a.feature_group as group_a,  -- The group of the first.
    side_b.feature_group as group_b,  -- The group of the second.
    bits,
    n_lects
from stat_information as pairs
join fresh_runs as runs using (run_id)
join stat_features as side_a on side_a.run_id = pairs.run_id and side_a.number = pairs.feature_a
join stat_features as side_b on side_b.run_id = pairs.run_id and side_b.number = pairs.feature_b;
