-- The mean distance from one speaker to each hearer.

select hearer, mean
from variation
where measure = $measure and level = 'variety' and speaker = $focus;
