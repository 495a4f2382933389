-- The words of a session that its log does not spell, and whether each has a form now.
select logged.concept, coalesce(now.form, now.script, now.segments) is not null
from rows_in_force('source_forms') as logged
join elicitations as now using (elicitation_id)
where logged.source_id = $source_id and coalesce(logged.form, logged.script, logged.segments) is null
order by logged.start;
