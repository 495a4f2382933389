-- The share of the distances that each rule explains, and last all the rules together.

select rank, coalesce(rule, '(all together)') as rule, class, share, most_between, most_share
from rule_ranking
where measure = $measure and level = $level
order by rule_ranking.rule is null, share desc, rule;
