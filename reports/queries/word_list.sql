-- Every response, for the formats that other programs read. A cognate set holds within its concept only.
select
    elicitation_id, variety_id, variety, participant, concept_id, concept, forms.form, script,
    array_to_string(segments, ' ') as segments, cognate_sets, loan, round, repetition
from forms
join varieties using (variety)
join concepts using (concept)
order by concept_id, variety_id, elicitation_id;
