-- The responses as the measures see them. One row per response and level.
create or replace view responses as
with members as (
    select 'variety' as level, variety_id as lect_id, participant_id
    from participants
    semi join varieties using (variety_id)
    union all
    select 'participant', participant_id, participant_id
    from participants
    semi join varieties using (variety_id)
)
select
    level,
    lect_id,  -- The variety_id or the participant_id, according to the level.
    participant_id,
    concept_id,
    elicitation_id,
    coalesce(form, script, segments) as form,  -- The word as it was typed; failing that, its script or segments.
    segments,
    coalesce(segments, form, script) as word,  -- What makes forms the same: their segments or, if untranscribed, their text.
    coalesce(form, replace(segments, ' ', '')) as typed,  -- The transcription as Gabmap's measures read it.
    cognate_sets,
    coalesce(loan, false) as loan,  -- Whether the form is flagged as a borrowing.
    coalesce(round, 1) <= 1 as first_round  -- Whether the word was given unprompted.
from judgements
join members using (participant_id)
semi join concepts using (concept_id);
