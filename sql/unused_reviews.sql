-- The judgements of reviews whose form, variety or concept the study no longer has. One row per judgement.
create or replace view unused_reviews as
from reviewed_cognates
anti join (
    select
        coalesce(varieties.name_in_file, variety) as variety, coalesce(concepts.name_in_file, concept) as concept,
        coalesce(segments, form, script) as word
    from elicitations
    join participants using (participant_id)
    join varieties using (variety_id)
    join concepts using (concept_id)
) using (variety, concept, word);
