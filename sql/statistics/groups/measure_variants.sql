-- The variants that speak for each measure's clusters. One row per measure, level, variety or participant,
-- feature and variant.
create or replace view measure_variants as
with sources as (
    select
        measure, level, feature_group as wanted_group, first_round_only,
        coalesce(marking_variants, variants) as variants
    from fresh_runs
    join measures using (measure)
    join measure_methods using (method)
    where kind = 'measure'
)
select measure, level, lect_id, feature, feature_group, variant
from variants
join sources using (variants, level)
where (wanted_group is null or wanted_group = feature_group) and (first_round or not first_round_only);
