-- The varieties that have more than one participant.

select variety_id
from participants
group by variety_id
having count(*) > 1;
