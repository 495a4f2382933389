-- The correlations with outside matrices, and last with geography.

select matrix, directions, r, p_value, n_varieties, n_pairs, note
from validation
where measure = $measure
order by matrix = 'geography', matrix, directions;
