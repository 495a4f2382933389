-- Stands in for stale_results on a connection on which isolect has just found nothing stale. It has no rows.
create or replace view no_stale_results as
select
    run_id, measure, level, kind,
    '' as reason,  -- Why the result no longer holds.
    statistic
from runs
where false;
