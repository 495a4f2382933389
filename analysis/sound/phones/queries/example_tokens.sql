-- Tokens of $phones from one participant: neighbours in a word if possible, and of a usual length.
with tokens as (
    select *, abs(ln(("end" - start) / median("end" - start) over (partition by segment))) as oddness
    from phone_tokens
    join (select recording_id, path from recordings) using (recording_id)
    join unnest($phones) with ordinality as wanted (segment, place) using (segment)
),
in_runs as (
    select *, count(*) over run = len($phones) as is_whole, sum(oddness) over run as run_oddness
    from tokens
    window run as (partition by elicitation_id, position - place)
),
best as (
    from in_runs
    qualify row_number() over (
        partition by participant, place
        order by is_whole desc, case when is_whole then run_oddness else oddness end, audio, start
    ) = 1
)
select participant, concept, path, start, "end"
from best
where participant = (
    select participant from best group by participant having count(*) = len($phones)
    order by bool_and(is_whole) desc, sum(oddness), participant limit 1
)
order by place;
