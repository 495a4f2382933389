-- A cosine measure's variants, numbered in an order that the order of loading cannot change.
select
    lect_id,
    dense_rank() over (order by feature) - 1 as feature,
    case when variant is not null then dense_rank() over (partition by feature order by variant) - 1
        else -1 end as variant
from variants
where variants = $variants and level = $level and ($feature_group is null or feature_group = $feature_group)
order by all;
