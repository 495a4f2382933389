-- The rows of reviewed_cognates whose variety and concept the study has, with their numbers. One row per reviewed form.
create or replace view placed_reviews as
select variety_id, concept_id, word, cognate_sets, loan, coalesce(as_in_file, false) as as_in_file
from reviewed_cognates as reviewed
join varieties on coalesce(varieties.name_in_file, varieties.variety) = reviewed.variety
join concepts on coalesce(concepts.name_in_file, concepts.concept) = reviewed.concept;
