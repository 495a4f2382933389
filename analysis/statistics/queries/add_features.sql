-- Numbered as in the cosine measure's own query, variants.sql.
insert into stat_features (run_id, number, feature, feature_group)
select $run_id, row_number() over (order by feature) - 1, feature, min(feature_group)
from measure_variants
where measure = $measure and level = $level
group by feature;
