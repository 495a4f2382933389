-- The mean distance from each speaker to each hearer, with its interval.

select speaker, hearer, mean, ci_low, ci_high, n_words, n_concepts
from variation
where measure = $measure and level = $level;
