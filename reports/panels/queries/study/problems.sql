-- The likely slips, counted by kind, with one example of each.

select
    problem,
    count(*) as cases,
    first(concat_ws(', ', variety, concept, '"' || form || '"') || ': ' || detail order by place, variety, detail)
        as for_example
from problems()
group by problem
order by problem;
