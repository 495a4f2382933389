-- The transcribed responses at $level, each with its variety. $only is a list of lect_id, or NULL for all.
select responses.*, variety
from responses
join lects using (level, lect_id)
where level = $level and segments is not null and ($only is null or list_contains($only::integer[], lect_id));
