-- Where each segment of a recorded word lies. One row per segment, tones left out.
create or replace view phone_tokens as
select
    variety,
    participant,
    concept,
    audio,
    position,
    string_split(segments, ' ')[position] as segment,
    times.start,  -- Where it starts, in seconds into the sound file.
    times."end",  -- Where it ends.
    origin,  -- What placed it: the aligner, or a textgrid.
    elicitation_id,
    recording_id
from segment_times as times
join recorded_words using (elicitation_id)
where is_measured and require_measured();
