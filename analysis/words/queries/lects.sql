-- The lects to compare, in an order that the order of loading cannot change.
select lect_id
from lects
where level = $level and ($only is null or list_contains($only::integer[], lect_id))
order by lect;
