-- Experts' judgements that look like slips: the form is much more like another set than its own. One row per form.
create or replace view cognate_doubts as
select
    variety, concept, form, cognate_sets, likelier_set,
    (
        select list(distinct other.form order by other.form)[:3] from judged_forms as other
        where other.concept_id = judged.concept_id and list_contains(other.cognate_sets, likelier_set)
    ) as likelier_forms,  -- Some forms of that set.
    chance, own_chance, judged_by, elicitation_id
from judged_forms as judged
join doubted_cognates using (concept_id, variety_id, segments);
