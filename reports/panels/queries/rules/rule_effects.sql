-- The 30 speakers, hearers and rules for which a rule explains most.

select speaker, hearer, rule, without_rules, explained, ci_low, ci_high, share
from rule_effects
where measure = $measure and level = $level and rule is not null and explained > 0
order by share desc, speaker, hearer, rule
limit 30;
