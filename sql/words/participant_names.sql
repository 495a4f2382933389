-- The name that each participant has in results. One row per participant.
-- A name that another participant or a variety also has gets the variety added.
create or replace view participant_names as
with named as (
    select
        participant_id,
        variety_id,
        variety,
        coalesce(participant, variety) as name,
        count(*) over (partition by coalesce(participant, variety)) as namesakes,
        count(*) over (partition by variety_id) as in_variety
    from participants
    join varieties using (variety_id)
)
select
    participant_id,
    case
        when name = variety and in_variety = 1 then name
        when namesakes = 1 and name not in (select variety from varieties) then name
        else name || ' (' || variety || ')'
    end as participant,
    variety_id,
    variety
from named;
