-- The five variants that best mark each cluster.

select cluster, feature, variant, representativeness, distinctiveness, n_inside as inside, n_outside as outside
from shibboleths
where measure = $measure and level = $level
qualify row_number() over (partition by cluster order by round(score, 9) desc, feature, variant) <= 5
order by cluster, round(score, 9) desc, feature, variant;
