-- The names of the speakers and hearers of each run. One row per run and variety or participant.
create or replace view run_lects as
select run_id, measure, level, lect_id, lect, automatic_share
from runs
join lects using (level);
