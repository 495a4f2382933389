-- The two closest to the reference, with it as speaker and as hearer.
select reference, role, variety, mean, forms_per_concept, first_round_per_concept, p_value
from rankings
where measure = $measure
qualify row_number() over (partition by role order by rank, variety) <= 2
order by role desc, rank, variety;
