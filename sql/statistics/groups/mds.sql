-- The varieties or participants as points whose distances follow the mean of both directions.
-- One row per measure, level, method, number of dimensions and point.
create or replace view mds as
select
    measure, level,
    method,  -- classical or nonmetric (Kruskal's).
    dimensions, lect, x, y, z, stress,
    r  -- Correlation of the configuration's distances with the measure's.
from stat_scaling
join fresh_run_lects using (run_id, lect_id)
order by all;
