-- Cronbach's alpha by length of list, with its band.

select n_concepts, alpha, alpha_low, alpha_high
from reliability_curve
where measure = $measure and level = $level
order by n_concepts;
