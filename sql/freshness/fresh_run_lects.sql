-- As run_lects, but reading a stale run is an error. One row per run and variety or participant.
create or replace view fresh_run_lects as
select run_id, measure, level, lect_id, lect, automatic_share
from fresh_runs
join lects using (level);
