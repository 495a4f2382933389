-- The tiers of each recording's TextGrid. A word's label ends in its elicitation_id, and a landmark's in its position.
with words as (
    select recording_id, list({start: coalesce(start, 0), "end": "end", label: concept || ' #' || elicitation_id} order by start, elicitation_id) as words
    from elicitations
    join concepts using (concept_id)
    group by recording_id
),
segments as (
    select recording_id, list({start: start, "end": "end", label: segment} order by start, elicitation_id) as segments
    from phone_tokens
    group by recording_id
),
landmarks as (
    select recording_id, list({time: time, label: vowel || ' ' || position} order by time) as landmarks
    from formant_tokens
    join recorded_words using (elicitation_id)
    where is_measured and time is not null
    group by recording_id
)
select recording_id, path, words, segments, landmarks
from recordings
join words using (recording_id)
left join segments using (recording_id)
left join landmarks using (recording_id)
order by path;
