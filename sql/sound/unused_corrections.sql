-- Corrections from Praat whose sound has been replaced, or whose word the study no longer has. One row per sound file.
create or replace view unused_corrections as
with words as (
    select stamp, concept_id, repetition, loaded_start from word_spans join recordings using (recording_id)
)
select audio, count(*) as n_corrections  -- Number of words, boundaries and landmarks.
from (
    select audio from corrected_times anti join words using (stamp)
    union all
    select audio
    from corrected_spans as span
    anti join words on words.stamp = span.stamp and words.concept_id = span.concept_id
        and words.repetition is not distinct from span.repetition
        and words.loaded_start is not distinct from span.loaded_start
)
group by audio;
