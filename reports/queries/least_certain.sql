select concept, variety, form, confidence
from cognate_review
where judged_by = 'automatic'
order by confidence, concept, variety, form
limit 25;
