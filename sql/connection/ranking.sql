-- All the others by their distance from a reference, as in the view rankings.
create or replace temp macro ranking(measure_name, reference_name) as table
with observed as materialized (
    from observations_of(measure_name, reference_name, [])
),
names as (
    select distinct level, lect_id, lect from observed
)
select
    measure_name as measure, reference_name as reference, role, rank, ranked.lect, mean,
    forms_per_concept, first_round_per_concept, runner_up.lect as next_lect,
    difference, ci_low as difference_ci_low, ci_high as difference_ci_high, p_value
from ranks_of('observed') as ranks
join names as ranked using (lect_id)
left join names as runner_up on runner_up.lect_id = next_id
join measure_list_sizes as sizes on sizes.measure = measure_name and sizes.level = ranked.level and sizes.lect = ranked.lect
order by role desc, rank, ranked.lect;
