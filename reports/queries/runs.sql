-- The analyses to show, in the order in which the measures are listed.
select run_id, measure, level, description, settings, isolect_version
from runs
join measures using (measure)
where kind = 'measure'
order by level desc, measures.rowid;
