-- The responses whose form has a cognate judgement. Duplicates of a form within a lect pool their sets.
-- With $once_per_participant, a participant's repeats of a form make one row.
with chosen as (
    select * replace (case when $as_typed then typed else word end as word)
    from query_table($responses)
    where level = $level
        and (segments is not null or (word is not null and $untranscribed_too))
        and (first_round or not $first_round_only) and not (loan and $without_loans)
        and ($only is null or list_contains($only::integer[], lect_id))
),
pooled as (
    select
        concept_id, lect_id, word,
        list_sort(list_distinct(flatten(list(cognate_sets)))) as cognate_sets,
        case when $once_per_participant then count(distinct participant_id) else count(*) end as copies
    from chosen
    group by concept_id, lect_id, word
)
select concept_id, lect_id, word, array_to_string(cognate_sets, chr(31)) as cognate_sets
from pooled, range(copies)
where len(cognate_sets) > 0;
