-- Every transcribed response.
select concept_id, lect_id, case when $as_typed then typed else segments end as word
from query_table($responses)
where level = $level
    and segments is not null
    and (first_round or not $first_round_only) and not (loan and $without_loans)
    and ($only is null or list_contains($only::integer[], lect_id));
