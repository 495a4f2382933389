-- The runs, for views of their results: reading a stale one is an error. One row per run.
-- A condition on measure or level is applied first, so a query is refused only for the runs that it asks about.
create or replace view fresh_runs as
select * exclude (complaint)
from checked_runs()
where unless_stale(complaint, true);
