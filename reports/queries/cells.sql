-- The heat map of one run, for the first $most speakers and hearers by name.
with shown as (
    select lect from lects where level = $level order by lect limit $most
)
select speaker, hearer, mean, ci_low, ci_high, n_words, n_concepts
from variation
where measure = $measure and level = $level and speaker in (from shown) and hearer in (from shown)
order by speaker, hearer;
