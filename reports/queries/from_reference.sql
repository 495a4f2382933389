select hearer, mean
from variation
where measure = $measure and level = 'variety' and speaker = $focus;
