-- The results that an edit or a new version of isolect has outdated. One row per stale run.
-- `isolect analyze` or `report` renews them. Until then, the views refuse to show them.
create or replace view stale_results as
select
    run_id,
    measure,
    level,
    kind,  -- measure, the statistics that rest on it, cognates, phones or diphthongs.
    case
        when bool_or(starts_with(input, 'settings of measure ') and now.digest is null) then 'the measure was removed'
        when bool_or(starts_with(input, 'settings of ')) then 'the settings changed'
        when bool_or(starts_with(input, 'method ')) then 'the method changed'
        else 'the data changed'
    end as reason,  -- Why the result no longer holds.
    statistic
from runs
join run_digests as used using (run_id)
left join input_digests as now using (input)
where now.digest is distinct from used.digest
group by run_id, measure, level, kind, statistic;
