-- Cells in the order in which they are worth showing: each speaker's nearest hearer first, then its second...
select speaker, hearer, n_words
from variation
where measure = $measure and level = $level and n_words > 0
qualify row_number() over (partition by speaker order by mean, hearer) <= $most_hearers
order by row_number() over (partition by speaker order by mean, hearer), mean, speaker;
