-- How well each model names the phones of participants that it has not heard. One row per model.
create or replace view phone_accuracy as
with by_participant as (
    select
        model,
        count(*) as n,
        count(*) filter (expected = predicted) as hits,
        count(*) filter (origin = 'aligner') as aligned
    from phone_predictions
    group by model, participant
),
totals as (
    select
        model,
        count(*) as n_participants,
        sum(n) as total,
        sum(hits) / sum(n) as mean,
        sum(aligned) / sum(n) as aligner_share,
        t_critical(count(*) - 1) * sqrt(
            ratio_variance(count(*), sum(hits) / sum(n), sum(n), sum(hits * hits), sum(hits * n), sum(n * n))
        ) as margin
    from by_participant
    group by model
),
by_phone as (
    select model, count(*) as n_phones, favg(coalesce("precision", 0)) as "precision", favg(recall) as recall
    from phone_scores
    group by model
)
select
    model,
    mean as accuracy,  -- The share of tokens that were named rightly.
    greatest(mean - margin, 0) as ci_low,  -- Lower bound of its 95% interval, with participants as the sampling unit.
    least(mean + margin, 1) as ci_high,  -- Upper bound of its 95% interval.
    "precision",  -- The mean of the phones' precisions; 0 for one that was never named.
    recall,  -- The mean of the phones' recalls.
    total::bigint as n_tokens,  -- Number of tokens.
    n_phones,  -- Number of phones to choose from.
    n_participants,  -- Number of participants.
    aligner_share  -- The share of the tokens that the forced aligner cut, and no TextGrid.
from totals
join by_phone using (model);
