-- A response that was inserted without a number, or with one that is taken, gets the next free one.
update elicitations
set elicitation_id = unnumbered.new_id
from (
    select
        place,
        row_number() over (order by place) + greatest(
            0, (select max(elicitation_id) from elicitations), (select max(elicitation_id) from loaded_rows)
        ) as new_id
    from (
        select rowid as place
        from elicitations
        qualify elicitation_id is null or row_number() over (partition by elicitation_id order by rowid) > 1
    )
) as unnumbered
where elicitations.rowid = unnumbered.place;
