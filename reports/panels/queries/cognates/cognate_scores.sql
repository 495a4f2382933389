-- How well the automatic cognate sets agree with each kind of expert judgement.

select judged_by, n_forms as forms, "precision", recall, f_score
from cognate_scores
order by judged_by;
