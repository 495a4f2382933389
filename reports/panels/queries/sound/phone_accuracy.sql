-- The accuracy of each phone classifier.

select model, accuracy, ci_low, ci_high, "precision", recall, n_tokens as tokens, aligner_share as cut_by_the_aligner
from phone_accuracy
order by model;
