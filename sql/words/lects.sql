-- Everything that can be a speaker or a hearer. One row per variety that has data, and one per participant.
create or replace view lects as
select
    'variety' as level,
    variety_id as lect_id,  -- The variety_id or the participant_id, according to the level.
    variety as lect,  -- Name of the variety or participant.
    variety
from varieties
where variety_id in (select variety_id from participants union all select distinct variety_id from feature_values)
union all
select 'participant', participant_id, participant, variety
from participant_names;
