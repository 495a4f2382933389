select rank, coalesce(rule, '(all together)') as rule, class, share, most_between, most_share
from rule_ranking
where measure = $measure and level = $level
order by rank nulls last, rule;
