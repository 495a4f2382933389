-- The 25 varieties closest to the reference, with it as speaker and as hearer.

select role as reference_is, rank, variety, mean, forms_per_concept,
    nullif(first_round_per_concept, forms_per_concept) as in_first_round, p_value as p_against_next
from rankings
where measure = $measure
qualify row_number() over (partition by role order by rank, variety) <= 25
order by role desc, rank, variety;
