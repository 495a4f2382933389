-- The running means of the speaker that has the most hearers.

select speaker, hearer, n_concepts, mean, band_low, band_high
from convergence_curves
where measure = $measure and level = $level and speaker = (
    select speaker from convergence_curves where measure = $measure and level = $level
    group by speaker order by count(distinct hearer) desc, speaker limit 1
)
order by hearer, n_concepts;
