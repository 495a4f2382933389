-- In an order that the order of loading cannot change, with the extent of each token's word.
select
    elicitation_id, position, participant, segment, phone_tokens.audio, path, start, "end",
    min(start) over word as first, max("end") over word as last
from phone_tokens
join recordings using (recording_id)
window word as (partition by elicitation_id)
order by participant, phone_tokens.audio, first, elicitation_id, position;
