-- The fitted feature space (Abunasser 2015, chapter 5). One row per measure, level, fit and parameter.
create or replace view feature_weights as
select
    runs.measure,
    runs.level,
    a.lect as a,  -- One variety or participant of the pair that was fitted; NULL for a fit to the whole study.
    b.lect as b,  -- The other of the pair.
    run_weights.kind,  -- What the value is: a feature's weight, the position of a place or constriction, or the indel cost.
    parameter,
    value  -- Its fitted value. Weights are scaled so that non-cognates are 1 apart on average.
from run_weights
join fresh_runs as runs using (run_id)
left join lects as a on a.level = runs.level and a.lect_id = a_id
left join lects as b on b.level = runs.level and b.lect_id = b_id;
