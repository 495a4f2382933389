-- Whether the list is long enough: Cronbach's alpha, of which 0.7 is usually asked. One row per measure and level.
create or replace view reliability as
with whole as (
    select
        run_id, max(n_concepts) as n_concepts, arg_max(alpha, n_concepts) as alpha,
        arg_max(mean_r, n_concepts) as mean_r, min(n_concepts) filter (alpha_low >= 0.7) as n_sufficient
    from stat_reliability
    group by run_id
)
select
    measure,
    level,
    alpha,  -- k·r / (1 + (k − 1)·r), for k concepts whose distances have the mean correlation r.
    mean_r,
    n_concepts,  -- Concepts whose distances vary; the others have no correlation.
    n_sufficient,  -- The fewest concepts at which nearly all random subsets reach 0.7.
    (
        select string_agg(note, ' ' order by note) from stat_notes where run_id = runs.run_id and topic = 'reliability'
    ) as note
from fresh_runs as runs
left join whole using (run_id)
where statistic = 'reliability'
order by measure, level;
