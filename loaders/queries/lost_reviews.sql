select count(*) as n
from reviewed_cognates
anti join (
    select coalesce(varieties.name_in_file, varieties.variety) as variety, coalesce(concepts.name_in_file, concepts.concept) as concept, word
    from judged_forms
    join varieties using (variety_id)
    join concepts using (concept_id)
) using (variety, concept, word);
