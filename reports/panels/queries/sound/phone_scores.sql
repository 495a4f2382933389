-- Each classifier's scores for each phone.

select phone, model, tp + fn as tokens, accuracy, "precision", recall
from phone_scores
order by phone, model;
