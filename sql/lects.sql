-- Everything that can be a speaker or a hearer. One row per variety and one per participant.
create or replace view lects as
select
    'variety' as level,
    variety_id as lect_id,  -- The variety_id or the participant_id, according to the level.
    variety as lect,  -- Name of the variety or participant.
    variety
from varieties
union all
select 'participant', participant_id, participant, variety
from participant_names;
