-- The measure's run at a level, or else at the other, and whether it still holds. One that a load dropped does not.
with known as (
    select run_id, level, runs.fingerprint = measure_inputs.fingerprint as fresh
    from runs
    join measure_inputs using (measure)
    where measure = $measure and kind = 'measure'
    union all
    select null, level, false
    from dropped_runs
    where measure = $measure and kind = 'measure'
)
from known
order by level = $level desc, fresh desc
limit 1;
