-- How many forms each participant has yet to be asked about.

select variety, participant, count(*) as new_forms, count(distinct concept) as concepts
from follow_up_forms
group by variety, participant
order by variety, participant;
