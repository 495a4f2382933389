-- How far participants are from those of their own variety and of others. One row per measure and two varieties.
-- It summarises the participant level. Its pairs share participants, so it gives their range and no interval.
create or replace view within_between as
select
    measure,
    speakers.variety as speaker_variety,  -- The variety of the participants who speak.
    hearers.variety as hearer_variety,  -- The variety of the participants who hear.
    speakers.variety = hearers.variety as within,  -- Whether that is one and the same.
    favg(mean) as mean,  -- Mean over the pairs of participants.
    min(mean) as lowest,  -- The closest pair.
    max(mean) as highest,  -- The farthest pair.
    count(mean) as n_pairs  -- Pairs of a speaker and a hearer.
from variation
join participant_names as speakers on speakers.participant = speaker
join participant_names as hearers on hearers.participant = hearer
where level = 'participant'
group by measure, speakers.variety, hearers.variety
order by all;
