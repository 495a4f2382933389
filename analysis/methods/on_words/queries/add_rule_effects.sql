insert into run_rule_effects
with means as (
    select *, sums.s_ab / nullif(sums.n_ab, 0) as m1, sums.s_ba / nullif(sums.n_ba, 0) as m2
    from staged_effects
)
select $run_id, speaker_id, hearer_id, $rule, nullif($kind, ''), m1, m2, gap_variance(sums, m1, m2),
    sums.concepts_either
from means;
