-- The responses as measures of measured vowels see them. One row per response and level.
-- A word is one participant's form, each vowel averaged over the repetitions kept. It counts if all its vowels have
-- values.
create or replace view acoustic_responses as
with tokens as (
    from vowel_tokens join (select concept, concept_id from concepts) using (concept) where segments is not null
),
vowels as (
    select
        participant_id, concept_id, segments, position,
        coalesce(favg(scaled_f1) filter (status = 'kept'), favg(scaled_f1)) as f1,
        coalesce(favg(scaled_f2) filter (status = 'kept'), favg(scaled_f2)) as f2
    from tokens
    group by participant_id, concept_id, segments, position
),
heard as (
    select participant_id, concept_id, segments from tokens
    union
    select participant_id, concept_id, segments
    from elicitations
    semi join (from recorded_words where is_measured and problem is null) using (elicitation_id)
),
sounds as (
    select
        *,
        unnest(string_split(segments, ' ')) as segment,
        generate_subscripts(string_split(segments, ' '), 1) as position
    from heard
),
words as (
    select
        participant_id, concept_id, segments,
        -- Control characters, which no transcription has, set off each formant (30) and the participant (29).
        string_agg(segment || coalesce(chr(30) || round(f1, 9) || chr(30) || round(f2, 9), ''), ' ' order by position)
            || ' ' || chr(29) || participant_id as word
    from sounds
    left join vowels using (participant_id, concept_id, segments, position)
    left join (select segment, kind from phonemes) using (segment)
    group by participant_id, concept_id, segments
    having bool_and(kind is distinct from 'vowel' or f1 + f2 is not null)
)
select
    responses.* exclude (segments, word, typed),
    typed,  -- The transcription as it was typed.
    words.word as segments,  -- The segments, each vowel with its F1′ and F2′, and last the participant_id.
    words.word
from responses
join words using (participant_id, concept_id, segments);
