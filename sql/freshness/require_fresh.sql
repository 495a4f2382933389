-- True, or an error if a run of this kind is stale.
create or replace macro require_fresh(kind_of_run) as
unless_stale((select min(complaint) from checked_runs() where kind = kind_of_run), true);
