-- The varieties by their distance from the reference variety. One row per measure, role and variety.
-- With the reference as speaker, a variety with more forms per concept ranks closer for that reason alone.
create or replace view rankings as
select
    runs.measure,
    reference.variety as reference,  -- The reference variety, as set by `isolect statistics --reference`.
    role,
    rank,
    ranked.variety,
    mean,
    forms_per_concept,
    first_round_per_concept,
    runner_up.variety as next_variety,  -- The variety of the next rank.
    difference,
    ci_low as difference_ci_low,  -- Lower bound of the 95% interval of the difference.
    ci_high as difference_ci_high,  -- Upper bound of the 95% interval of the difference.
    p_value  -- Whether it is really closer than the next: two-sided, paired by concept.
from stat_rankings
join fresh_runs as runs using (run_id)
join varieties as ranked on ranked.variety_id = lect_id
left join varieties as runner_up on runner_up.variety_id = next_id
join varieties as reference on reference.variety_id = (select reference_id from statistics_settings)
join measure_list_sizes as sizes
    on sizes.measure = runs.measure and sizes.level = 'variety' and sizes.lect = ranked.variety
order by runs.measure, role desc, rank, ranked.variety;
