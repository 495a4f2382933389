-- The cognate sets that `isolect cognates` found. One row per variety, concept and transcribed form.
create or replace view automatic_cognates as
select distinct
    variety,
    concept,
    responses.form,
    cognate_set,  -- Number of the set that was found, without a look at any expert's judgement.
    confidence,
    judged.judged_by = 'automatic' as is_used,  -- Whether measures use it: only where no expert has judged the form.
    judged.cognate_sets as sets_in_use,  -- The sets that measures see: an expert's, one of an expert's that it fits, or a new one.
    segments  -- The segments, separated by spaces.
from judged_forms as judged
join suggested_cognates using (concept_id, segments)
join (select lect_id as variety_id, concept_id, segments, form from responses where level = 'variety') as responses
    using (variety_id, concept_id, segments);
