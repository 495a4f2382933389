-- The confusion matrix. One row per model and two phones that were ever confused or matched.
create or replace view phone_confusions as
select
    model,
    expected,
    predicted,
    count(*) as n,  -- Number of tokens.
    count(*) / sum(count(*)) over (partition by model, expected) as share  -- Their share of the expected phone's tokens.
from phone_predictions
group by model, expected, predicted;
