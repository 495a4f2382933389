select speaker, hearer, mean, ci_low, ci_high, n_words, n_concepts
from variation
where measure = $measure and level = $level;
