-- The responses, with the cognate judgement that counts for each. One row per response.
-- A review wins over the file, and the file over an automatic set.
create or replace view judgements as
with labels as (
    select concept_id, map(list(review_group), list(label)) as label_of
    from review_labels
    group by concept_id
),
reviews as (
    select
        participant_id, concept_id, word, loan,
        -- Where the file has since lost its codes for the concept, the review's groups stand for them.
        case when not as_in_file or label_of is null then
            list_sort(list_distinct(list_transform(cognate_sets, lambda name: coalesce(label_of[name], name))))
        end as cognate_sets
    from placed_reviews
    join participants using (variety_id)
    left join labels using (concept_id)
),
answers as not materialized (
    select
        *,
        case when cognate_sets is distinct from automatic_sets then nullif(cognate_sets, []) end as expert_sets,
        case when cognate_sets = automatic_sets then cognate_sets end as loaded_suggestion
    from elicitations
    where no_word is not true
),
-- Repeats of a form within a variety pool their sets, so an automatic one must not join an expert's that way.
twins as (
    select participant_id, concept_id, segments, pooled
    from (
        select variety_id, concept_id, segments, list_sort(list_distinct(flatten(list(expert_sets)))) as pooled
        from answers
        semi join suggested_cognates using (concept_id, segments)
        join participants using (participant_id)
        where expert_sets is not null
        group by all
    )
    join participants using (variety_id)
)
select
    elicitation_id, given.participant_id, given.concept_id, form, script, given.segments, round,
    coalesce(reviews.cognate_sets, expert_sets, pooled, fitted_sets, loaded_suggestion) as cognate_sets,
    coalesce(reviews.loan, given.loan) as loan,
    case
        when reviews.cognate_sets is not null then 'review'
        when coalesce(expert_sets, pooled) is not null then 'file'
        when coalesce(fitted_sets, loaded_suggestion) is not null then 'automatic'
    end as judged_by  -- Where its cognate sets come from: the file, a review, or automatic detection.
from answers as given
left join reviews
    on reviews.participant_id = given.participant_id and reviews.concept_id = given.concept_id
    and reviews.word = coalesce(given.segments, form, script)
left join twins
    on twins.participant_id = given.participant_id and twins.concept_id = given.concept_id
    and twins.segments = given.segments
left join suggested_cognates as suggested
    on suggested.concept_id = given.concept_id and suggested.segments = given.segments;
