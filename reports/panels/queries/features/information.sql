-- The 15 pairs of features with the most mutual information over the whole study.

select feature_a, feature_b, bits, n_lects
from mutual_information
where measure = $measure and level = $level and k = 1
order by bits desc, feature_a, feature_b
limit 15;
