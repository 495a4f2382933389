insert into stat_rankings by name
select $run_id as run_id, * from ranks_of('staged_observations');
