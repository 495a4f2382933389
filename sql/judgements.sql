-- The responses, with the cognate judgement that counts for each. One row per response.
-- A review wins over the file, and the file over an automatic set.
create or replace view judgements as
with reviews as (
    select participant_id, concept_id, word, cognate_sets, loan
    from reviewed_cognates as reviewed
    join varieties on coalesce(varieties.name_in_file, varieties.variety) = reviewed.variety
    join participants using (variety_id)
    join concepts on coalesce(concepts.name_in_file, concepts.concept) = reviewed.concept
),
-- Repeats of a form within a variety pool their sets, so an automatic one must not join an expert's that way.
twins as (
    select participant_id, concept_id, segments, pooled
    from (
        select variety_id, concept_id, segments, list_sort(list_distinct(flatten(list(cognate_sets)))) as pooled
        from elicitations
        semi join suggested_cognates using (concept_id, segments)
        join participants using (participant_id)
        where len(cognate_sets) > 0
        group by all
    )
    join participants using (variety_id)
)
select
    elicitation_id, given.participant_id, given.concept_id, form, script, given.segments, round,
    coalesce(reviews.cognate_sets, nullif(given.cognate_sets, []), pooled, fitted_sets) as cognate_sets,
    coalesce(reviews.loan, given.loan) as loan,
    case
        when reviews.cognate_sets is not null then 'review'
        when len(given.cognate_sets) > 0 or pooled is not null then 'file'
        when fitted_sets is not null then 'automatic'
    end as judged_by  -- Where its cognate sets come from: the file, a review, or automatic detection.
from elicitations as given
left join reviews
    on reviews.participant_id = given.participant_id and reviews.concept_id = given.concept_id
    and reviews.word = coalesce(given.segments, form, script)
left join twins on twins.participant_id = given.participant_id and twins.concept_id = given.concept_id and twins.segments = given.segments
left join suggested_cognates as suggested on suggested.concept_id = given.concept_id and suggested.segments = given.segments
where no_word is not true;
