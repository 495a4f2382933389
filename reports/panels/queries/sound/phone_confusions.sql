-- How often each classifier took one phone for another, with like phones together.

select model, expected, predicted, n, share
from phone_confusions
left join phonemes on segment = expected
order by model, kind, constriction, place desc, expected, predicted;
