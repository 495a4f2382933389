-- Each concept with the forms of the other varieties: all of them or, for a follow-up,
-- those that are new to the participant.
with others as (
    select
        concept_id, coalesce(form, script, segments) as form, min(script) as script,
        list(distinct variety order by variety) as varieties
    from elicitations
    join participant_names using (participant_id)
    where variety <> $variety and coalesce(form, script, segments) is not null and $follow_up is null
    group by all
    union all
    select concept_id, form, script, of_varieties from follow_up_forms where participant_id = $follow_up
)
select
    concept, context,
    coalesce(list({form: form, script: script, varieties: varieties} order by len(varieties) desc, form)
        filter (form is not null), []) as others
from concepts
left join others using (concept_id)
group by concept_id, concept, context
having $follow_up is null or count(form) > 0
order by concept_id;
