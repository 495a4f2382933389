-- How much one feature tells about another, in bits (Nagy, Zhang, Nagy and Schneider 2005).
-- One row per cosine measure, level, k, cluster and two features. Clusters are by complete link; k = 1 is the whole study.
-- Few lects and many variants give a high figure by chance alone.
create or replace view mutual_information as
select
    measure,
    level,
    k,
    cluster,
    one.feature as feature_a,  -- The first of the two features, by name.
    other.feature as feature_b,  -- The second.
    one.feature_group as group_a,  -- The group of the first.
    other.feature_group as group_b,  -- The group of the second.
    bits,
    n_lects
from stat_information as pairs
join fresh_runs as runs using (run_id)
join stat_features as one on one.run_id = pairs.run_id and one.number = pairs.feature_a
join stat_features as other on other.run_id = pairs.run_id and other.number = pairs.feature_b;
