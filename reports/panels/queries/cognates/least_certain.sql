-- The 25 automatic judgements with the least confidence.

select concept, variety, form, confidence
from cognate_review
where judged_by = 'automatic'
order by confidence, concept, variety, form
limit 25;
