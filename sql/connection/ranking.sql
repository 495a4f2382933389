-- All the other varieties or participants by their distance from a reference, as in the view rankings.
create or replace temp macro ranking(measure_name, reference_name) as table
with asked as (
    select measure_name as asked_measure, reference_name as asked_reference
),
observed as materialized (
    from observations_of(measure_name, reference_name, [])
),
names as (
    select distinct level, lect_id, lect from observed
)
select
    asked_measure as measure, asked_reference as reference, role, rank, ranked.lect, mean,
    forms_per_concept, first_round_per_concept, runner_up.lect as next_lect,
    difference, ci_low as difference_ci_low, ci_high as difference_ci_high, p_value
from ranks_of('observed') as ranks
cross join asked
join names as ranked using (lect_id)
left join names as runner_up on runner_up.lect_id = next_id
join main.measure_list_sizes as sizes
    on sizes.measure = asked_measure and sizes.level = ranked.level and sizes.lect = ranked.lect
order by role desc, rank, ranked.lect;
