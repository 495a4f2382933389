-- Every token of a phone, with the extent of its word and of its neighbours.
-- They come in an order that the order of loading cannot change.
select
    elicitation_id, position, participant, segment, phone_tokens.audio, path, start, "end",
    min(start) over word as first, max("end") over word as last,
    lag(start, 1, start) over (word order by position) as before,
    lead("end", 1, "end") over (word order by position) as after
from phone_tokens
join recordings using (recording_id)
window word as (partition by elicitation_id)
order by participant, phone_tokens.audio, first, elicitation_id, position;
