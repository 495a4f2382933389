-- Which of the file's cognate sets each group of a review is. One row per concept and group that has such a set.
-- It is the set that best fits the forms that the review left as the file has them, whatever the file calls it now.
create or replace view review_labels as
with anchors as (
    select distinct reviews.concept_id, reviews.variety_id, word, reviews.cognate_sets as groups,
        unnest(given.cognate_sets) as label
    from elicitations as given
    join participants using (participant_id)
    join placed_reviews as reviews
        on reviews.variety_id = participants.variety_id and reviews.concept_id = given.concept_id
        and word = coalesce(segments, form, script)
    where as_in_file and given.cognate_sets is distinct from automatic_sets
),
fits as (
    select concept_id, review_group, label, count(*) as n_inside, min(n_with_label) - count(*) as n_outside
    from (
        select *, unnest(groups) as review_group
        from (select *, count(*) over (partition by concept_id, label) as n_with_label from anchors)
    )
    group by concept_id, review_group, label
    qualify rank() over (partition by concept_id, review_group order by n_inside desc, n_outside) = 1
),
best as (
    select concept_id, review_group, list(label order by label) as labels
    from fits
    group by concept_id, review_group
)
select
    concept_id,
    review_group,  -- Name of the group in reviewed_cognates.
    -- Partial cognates can fit several sets equally well, and then each group takes another.
    labels[(row_number() over (partition by concept_id, labels order by review_group) - 1) % len(labels) + 1]
        as label  -- Label of the file's set.
from best;
