-- Each recording's words, with their segments and landmarks. A landmark's label ends in its position.
with segments as (
    select elicitation_id, list({start: start, "end": "end", label: segment} order by start) as segments
    from phone_tokens
    group by elicitation_id
),
landmarks as (
    select elicitation_id, list({time: time, label: vowel || ' ' || position} order by time) as landmarks
    from formant_tokens
    join recorded_words using (elicitation_id)
    where is_measured and time is not null
    group by elicitation_id
)
select
    path,
    list({
        elicitation_id: elicitation_id, transcribed: coalesce(transcribed, ''),
        concept: concept, loaded_concept: coalesce(name_in_file, concept), repetition: repetition,
        loaded_start: loaded_start, start: coalesce(start, 0), "end": "end", doubt: doubt,
        segments: coalesce(segments, []), landmarks: coalesce(landmarks, [])
    } order by start, elicitation_id) as words
from word_spans
join recordings using (recording_id)
join (select elicitation_id, segments as transcribed from elicitations) using (elicitation_id)
join concepts using (concept_id)
left join (select elicitation_id, doubt from doubtful_cuts) using (elicitation_id)
left join segments using (elicitation_id)
left join landmarks using (elicitation_id)
where path = coalesce($path, path)
group by path
order by path;
