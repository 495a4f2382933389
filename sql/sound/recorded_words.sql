-- The transcribed responses that have a recording, and whether they are measured as they now stand.
-- One row per response.
create or replace view recorded_words as
with corrections as (
    select elicitation_id, sum(hash(corrected.start, corrected."end", label, transcribed_as)) as corrections
    from word_spans as word
    join recordings using (recording_id)
    join corrected_times as corrected using (stamp)
    where (corrected.start + corrected."end") / 2 between coalesce(word.start, 0) and coalesce(word."end", 1e9)
    group by elicitation_id
),
words as (
    select
        *,
        min(segments) over span <> max(segments) over span as is_shared,
        -- Studies store this checksum, so any change to it has all their words measured again.
        md5(concat_ws(
            '|', participant_id, recording_id, [start, "end"], textgrid, segments, corrections, is_shared,
            (select version from method_versions where method = 'formants' and version > 1)
        )) as inputs
    from (select elicitation_id, participant_id, form, script, segments, textgrid, source_id from elicitations)
    join word_spans using (elicitation_id)
    left join corrections using (elicitation_id)
    where segments is not null
    window span as (partition by recording_id, start, "end")
)
select
    elicitation_id,
    participant_id,
    variety,
    participant,
    concept,
    form,
    script,
    segments,  -- The segments, separated by spaces.
    repetition,
    recording_id,
    audio,
    path,
    start,
    "end",
    case
        when regexp_matches(textgrid, '^([/\\]|\w:)') then textgrid
        else regexp_replace(coalesce(source, ''), '[^/]*$', '') || replace(textgrid, '\', '/')
    end as textgrid_path,  -- Its TextGrid, relative to the folder of the study.
    is_shared,  -- Whether a different form points to the same stretch of sound.
    words.inputs,
    coalesce(words.inputs = measured.inputs and split_part(measured.stamp, ' ', 1) in ('', recordings.stamp), false)
        as is_measured,  -- False if it is new, or has changed since.
    recordings.stamp as sound_stamp,  -- Checksum of its sound, when that was last seen.
    measured.stamp,  -- Checksums of its sound file and TextGrid, when it was measured.
    ceiling,
    sets_ceiling,
    problem,
    detail
from words
join participant_names using (participant_id)
join concepts using (concept_id)
join recordings using (recording_id)
left join sources using (source_id)
left join measured_words as measured using (elicitation_id);
