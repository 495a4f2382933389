-- The merges of the chosen clustering, in order.

select linkage, k, step, height, support, first_leaf, split_leaf, last_leaf
from dendrograms
join (select measure, level, linkage, k from cluster_quality where chosen) using (measure, level, linkage)
where measure = $measure and level = $level
order by step;
