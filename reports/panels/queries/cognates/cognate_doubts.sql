-- The 50 judged forms that would fit another cognate set best.

select
    concept, variety, form, array_to_string(cognate_sets, ', ') as its_set, likelier_set,
    array_to_string(likelier_forms, ', ') as like, chance
from cognate_doubts
order by chance - own_chance desc, concept, variety, form
limit 50;
