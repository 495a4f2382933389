-- The cognate sets and their members. One row per concept and set: forms are compared within a concept only.
create or replace view cognate_sets as
with members as (
    select concept, unnest(cognate_sets) as cognate_set, variety, coalesce(form, script) as form
    from forms
)
select
    concept,
    cognate_set,  -- Label of the set, as the file gives it.
    count(distinct variety) as n_varieties,  -- Number of varieties that have a form in it.
    list(distinct form order by form) as forms  -- Its different forms, as typed.
from members
group by concept, cognate_set;
