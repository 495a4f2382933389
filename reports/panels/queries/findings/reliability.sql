-- The measure's Cronbach's alpha, if it has one.

select alpha, n_concepts
from reliability
where measure = $measure and level = $level and alpha is not null;
