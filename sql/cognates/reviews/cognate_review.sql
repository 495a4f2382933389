-- The sheet on which an expert corrects cognate sets. One row per variety, concept and form, the least certain concept
-- first.
-- Sets are numbered, since spreadsheets turn labels like 1-2 into dates.
create or replace view cognate_review as
with forms as materialized (
    select
        judged.*,
        round(
            case judged_by when 'automatic' then fitted_confidence when 'file' then 1 - (chance - own_chance) end, 3
        ) as confidence
    from judged_forms as judged
    left join suggested_cognates using (concept_id, segments)
    left join doubted_cognates using (concept_id, variety_id, segments)
),
numbers as (
    select concept_id, label, row_number() over (order by concept_id, label) as number
    from (select distinct concept_id, unnest(cognate_sets) as label from forms)
),
numbered as (
    select isolect_key, string_agg(number, ' ' order by label) as numbers
    from (select isolect_key, concept_id, unnest(cognate_sets) as label from forms)
    join numbers using (concept_id, label)
    group by isolect_key
)
select
    concept,
    variety,
    form,
    numbers as cognate,  -- The form's sets, to correct. Any new number or word makes a new set.
    case when loan then 'yes' end as loan,  -- yes for a borrowing.
    null::varchar as checked,  -- Mark any row of a concept that is right as it stands.
    confidence,  -- How sure an automatic set is; for a judgement of the file, only if it looks like a slip.
    judged_by,
    segments,
    concat_ws(' ', numbers, case when loan then 'loan' end) as was,  -- The sets and the loan flag as they went out.
    isolect_key
from forms
left join numbered using (isolect_key)
order by
    min(confidence) over (partition by concept_id) nulls last, concept,
    min(confidence) over (partition by concept_id, numbers) nulls last, numbers, confidence nulls last, variety, form;
