-- A measure's means, by the numbers of speaker and hearer.
select speaker_id, hearer_id, s / n as value
from running_sums
join runs using (run_id)
where kind = 'measure' and measure = $measure and level = $level and n > 0;
