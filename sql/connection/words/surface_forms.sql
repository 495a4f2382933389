-- The study's forms that a rule set changes. One row per variety, concept and form.
create or replace temp macro surface_forms(rule_set) as table
with asked as (
    select rule_set::varchar as asked_rules
),
derived as (
    select variety, concept, form, isolect_derive(ipa_text(segments), asked_rules, variety) as steps
    from (select distinct variety, concept, form, segments from main.forms where segments is not null)
    cross join asked
)
select variety, concept, form, steps[-1].form as surface, list_transform(steps[2:], lambda step: step.rule) as rules
from derived
where len(steps) > 1
order by variety, concept, form;
