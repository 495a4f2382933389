-- Every response, for the formats that other programs read. A cognate set holds within its concept only.
select
    elicitation_id, variety_id, variety, participant, concept_id, concept, forms.form, script,
    array_to_string(segments, ' ') as segments, judged.cognate_sets, judged.loan, judged_by, round, repetition
from forms
join (select elicitation_id, cognate_sets, loan, judged_by from judgements) as judged using (elicitation_id)
join varieties using (variety)
join concepts using (concept)
order by concept_id, variety_id, elicitation_id;
