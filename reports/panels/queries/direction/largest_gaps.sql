-- The 20 largest gaps between the two directions, significant ones first, with counts over all pairs.

-- Each pair is turned so that its gap is negative: the speaker is the one that is easier for the other.
with pairs as materialized (
    select *, -sign(gap) as turn
    from asymmetry
    where measure = $measure and level = $level
),
totals as (
    select
        count(p_adjusted) as n_tested,
        count(*) filter (p_adjusted < 0.05) as n_significant,
        count(*) filter (p_adjusted < 0.05 and balanced_ci_low * gap > 0 and balanced_ci_high * gap > 0) as n_lasting
    from pairs
)
select
    if(turn = 1, a, b) as speaker,
    if(turn = 1, b, a) as hearer,
    turn * gap as gap,
    least(turn * ci_low, turn * ci_high) as ci_low,
    greatest(turn * ci_low, turn * ci_high) as ci_high,
    p_adjusted,
    turn * balanced_gap as balanced_gap,
    least(turn * balanced_ci_low, turn * balanced_ci_high) as balanced_ci_low,
    greatest(turn * balanced_ci_low, turn * balanced_ci_high) as balanced_ci_high,
    1 - balanced_gap / gap as share_due_to_counts,
    if(turn = 1, a_forms_per_concept, b_forms_per_concept) as speaker_forms,
    if(turn = 1, b_forms_per_concept, a_forms_per_concept) as hearer_forms,
    turn * first_round_gap as first_round_gap,
    totals.*
from pairs, totals
where turn <> 0
order by coalesce(p_adjusted < 0.05, false) desc, abs(pairs.gap) desc, a, b
limit 20;
