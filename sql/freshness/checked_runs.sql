-- The runs, each with the complaint that a reader of its results gets; NULL if it is up to date.
create or replace macro checked_runs() as table
select
    runs.*,
    case runs.kind
        when 'cognates' then 'The automatic cognates are'
        else 'The results of "' || runs.measure || '" are'
    end || ' out of date: ' || reason || '. Run `isolect '
        || case when runs.kind in ('measure', 'statistics') then 'analyze' else runs.kind end
        || ' STUDY` first.' as complaint
from main.runs
left join query_table(case when getvariable('isolect_checked') then 'no_stale_results' else 'stale_results' end)
    using (run_id);
