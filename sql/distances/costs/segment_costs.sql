-- What each edit cost in an analysis, as learned or as computed. One row per measure, level and edit.
-- Substitutions that the alignment forbids are absent, as are unit costs and costs that differ from pair to pair.
create or replace view segment_costs as
select measure, level, a, b, cost
from run_costs
join fresh_runs as runs using (run_id);
