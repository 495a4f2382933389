-- The results that an edit has outdated; `isolect analyze` or `report` renews them. One row per stale run.
create or replace view stale_results as
select
    run_id,
    measure,
    level,
    kind,  -- measure, the statistics that rest on it, phones or diphthongs.
    case
        when now.settings is null then 'the measure was removed'
        when now.settings <> runs.settings then 'the settings changed'
        else 'the data changed'
    end as reason  -- Why the result no longer holds.
from runs
left join run_inputs as now using (measure, kind)
where kind in ('measure', 'statistics') and now.fingerprint is distinct from runs.fingerprint
union all
select run_id, measure, level, kind, 'the data changed'
from runs
join sound_inputs as now using (kind)
where now.fingerprint <> runs.fingerprint;
