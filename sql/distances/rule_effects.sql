-- How much of each distance a rule explains: how far the mean falls when it is applied to both sides.
-- One row per measure, level, speaker, hearer and rule. Rules overlap, so their shares need not add up to the set's.
create or replace view rule_effects as
with effects as (
    select *, gap_of(without_rules, with_rule) as explained, t_critical(n_concepts - 1) * sqrt(variance) as margin
    from run_rule_effects
)
select
    speakers.measure,
    speakers.level,
    speakers.lect as speaker,
    hearers.lect as hearer,
    rule,  -- Name of the rule; NULL for the whole set.
    class,
    without_rules,
    with_rule,
    explained,  -- The fall in the mean. It is negative if the rule makes the two less alike.
    explained - margin as ci_low,  -- Lower bound of its 95% interval, paired by concept.
    explained + margin as ci_high,  -- Upper bound of its 95% interval.
    explained / nullif(without_rules, 0) as share,  -- The fall as a share of the mean without rules.
    n_concepts
from effects
join fresh_run_lects as speakers on speakers.run_id = effects.run_id and speakers.lect_id = speaker_id
join run_lects as hearers on hearers.run_id = effects.run_id and hearers.lect_id = hearer_id;
