-- Each variety's different transcribed forms, numbered in an order that the order of loading cannot change.
select
    concept_id, variety_id, segments,
    dense_rank() over (order by concept) - 1 as concept,
    dense_rank() over (order by variety) - 1 as lect,
    dense_rank() over (partition by concept_id order by segments) - 1 as form,
    case when judged_by in ('file', 'review') then cognate_sets end as expert
from judged_forms
where segments is not null
order by 4, 5, 6;
