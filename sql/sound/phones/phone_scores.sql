-- Each phone against all the others. One row per model and phone.
create or replace view phone_scores as
with counts as (
    select
        model,
        phone,
        coalesce(sum(n) filter (expected = phone and predicted = phone), 0)::bigint as tp,
        coalesce(sum(n) filter (expected <> phone and predicted = phone), 0)::bigint as fp,
        coalesce(sum(n) filter (expected = phone and predicted <> phone), 0)::bigint as fn,
        coalesce(sum(n) filter (expected <> phone and predicted <> phone), 0)::bigint as tn
    from phone_confusions, (select distinct expected as phone from phone_confusions)
    group by model, phone
)
select
    model,
    phone,  -- The phone.
    tp,  -- Its tokens that were named rightly.
    fp,  -- Other tokens that were taken for it.
    fn,  -- Its tokens that were taken for another phone.
    tn,  -- Other tokens that were not taken for it.
    binary_scores(tn, fp, fn, tp)['accuracy'] as accuracy,  -- The share of all tokens that were rightly taken for it, or not.
    binary_scores(tn, fp, fn, tp)['precision'] as "precision",  -- The share of the tokens taken for it that were it.
    binary_scores(tn, fp, fn, tp)['recall'] as recall  -- The share of its tokens that were named rightly.
from counts;
