select model, expected, predicted, n, share
from phone_confusions
left join phonemes on segment = expected
order by model, kind, constriction, place desc, expected, predicted;
