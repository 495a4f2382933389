-- The study's forms under the names that reviews go by, each with its row of the sheet, if it has one.
with in_files as (
    select concept_id, list_distinct(flatten(list(cognate_sets))) as in_file from elicitations group by concept_id
)
select
    coalesce(varieties.name_in_file, varieties.variety) as variety,
    coalesce(concepts.name_in_file, concepts.concept) as concept,
    judged_forms.word, case when judged_by <> 'automatic' then judged_forms.cognate_sets end as expert,
    judged_by, in_file, source_row, cognate, was, sheet.loan, shows_loan, reviewed.loan as reviewed_loan, checked
from judged_forms
join varieties using (variety_id)
join concepts using (concept_id)
join in_files using (concept_id)
left join staged_review as sheet using (isolect_key)
left join reviewed_cognates as reviewed
    on reviewed.variety = coalesce(varieties.name_in_file, varieties.variety)
    and reviewed.concept = coalesce(concepts.name_in_file, concepts.concept) and reviewed.word = judged_forms.word
order by concept_id, variety_id, judged_forms.word;
