-- The participants whose name shows which variety they are of.
select participant, min(coalesce(varieties.name_in_file, variety))
from participants
join varieties using (variety_id)
where participant is not null
group by participant
having count(*) = 1;
