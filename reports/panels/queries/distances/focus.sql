-- The reference variety or, without one, the variety or participant that is nearest to the rest.
select speaker as lect, speaker is not distinct from (
    select variety from varieties join statistics_settings on variety_id = reference_id where $level = 'variety'
) as is_reference
from variation
where measure = $measure and level = $level
group by speaker
having count(mean) > 0
order by is_reference desc, count(mean) desc, round(avg(mean), 9), speaker
limit 1;
