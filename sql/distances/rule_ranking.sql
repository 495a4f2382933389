-- The rules by how much of a measure's variation they explain, over all speakers and hearers.
-- One row per measure, level and rule.
create or replace view rule_ranking as
select
    measure,
    level,
    case when rule is not null and fsum(explained) > 0 then
        rank() over (partition by measure, level, rule is null order by round(fsum(explained), 12) desc)
    end as rank,  -- 1 explains most; NULL for a rule that explains nothing.
    rule,  -- Name of the rule; NULL for the whole set.
    class,
    fsum(explained) / nullif(fsum(without_rules), 0) as share,  -- The fall of all the means, as a share of them.
    case when max(explained) > 0 then
        first(speaker || ' → ' || hearer order by share desc nulls last, speaker, hearer)
    end as most_between,  -- The speaker and hearer of whose distance it explains the largest share.
    case when max(explained) > 0 then max(share) end as most_share  -- That share.
from rule_effects
group by measure, level, rule, class;
