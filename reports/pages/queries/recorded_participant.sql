-- The id of the participant with this name and variety, if they have recordings.
select participant_id
from participants
join varieties using (variety_id)
semi join (from elicitations where recording_id is not null) using (participant_id)
where variety = $variety and coalesce(participant, variety) = $participant;
