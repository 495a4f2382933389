-- The cognate sets and their members. One row per concept and set: forms are compared within a concept only.
create or replace view cognate_sets as
with members as (
    select concept, unnest(cognate_sets) as cognate_set, variety, form, judged_by
    from judged_forms
)
select
    concept,
    cognate_set,  -- Label of the set, from the file, a review or automatic detection.
    count(distinct variety) as n_varieties,  -- Number of varieties that have a form in it.
    list(distinct form order by form) as forms,  -- Its different forms, as typed.
    avg((judged_by = 'automatic')::integer) as automatic_share  -- The share of its members that were put in it automatically.
from members
group by concept, cognate_set;
