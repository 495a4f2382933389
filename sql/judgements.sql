-- The responses, with the cognate judgement that counts for each. One row per response.
-- A review wins over the file, and the file over an automatic set.
create or replace view judgements as
with reviews as (
    select participant_id, concept_id, word, cognate_sets, loan
    from reviewed_cognates as reviewed
    join varieties on coalesce(varieties.name_in_file, varieties.variety) = reviewed.variety
    join participants using (variety_id)
    join concepts on coalesce(concepts.name_in_file, concepts.concept) = reviewed.concept
)
select
    elicitation_id, given.participant_id, given.concept_id, form, script, given.segments, round,
    coalesce(reviews.cognate_sets, nullif(given.cognate_sets, []), fitted_sets) as cognate_sets,
    coalesce(reviews.loan, given.loan) as loan,
    case
        when reviews.cognate_sets is not null then 'review'
        when len(given.cognate_sets) > 0 then 'file'
        when fitted_sets is not null then 'automatic'
    end as judged_by  -- Where its cognate sets come from: the file, a review, or automatic detection.
from elicitations as given
left join reviews
    on reviews.participant_id = given.participant_id and reviews.concept_id = given.concept_id
    and reviews.word = coalesce(given.segments, form, script)
left join suggested_cognates as suggested on suggested.concept_id = given.concept_id and suggested.segments = given.segments
where no_word is not true;
