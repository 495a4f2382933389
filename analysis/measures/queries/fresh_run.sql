-- The measure's run at a level, or else at the other, and whether it still holds.
select run_id, level, runs.fingerprint = measure_inputs.fingerprint as fresh
from runs
join measure_inputs using (measure)
where measure = $measure and kind = 'measure'
order by level = $level desc
limit 1;
