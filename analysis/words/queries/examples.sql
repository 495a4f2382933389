-- For each word of a lect, the response that stands for it in word_variation.
with spelled as (
    select
        concept_id, lect_id, case when $as_typed then typed else word end as word,
        arg_min(elicitation_id, (form, elicitation_id)) as elicitation_id
    from query_table($responses)
    where level = $level
        and (first_round or not $first_round_only) and not (loan and $without_loans)
        and ($only is null or list_contains($only::integer[], lect_id))
    group by all
)
select elicitation_id
from staged_words
join spelled using (concept_id, lect_id, word)
order by place;
