-- Mean distances between participants, by pair of varieties; those within one variety first.

select speaker_variety, hearer_variety, mean, lowest, highest, n_pairs
from within_between
where measure = $measure
order by within desc, speaker_variety, hearer_variety
limit 60;
