-- The word list. One row per response, repeats kept.
create or replace view forms as
select
    variety,
    participant,
    concept,
    form,
    string_split(segments, ' ') as segments,  -- The segments, as a list; NULL if the word is not transcribed.
    coalesce(cell, form) as cell,  -- The whole cell as it was typed.
    note,  -- What stood in brackets beside the form.
    script,
    cognate_sets,  -- Labels of its cognate sets, as the file gives them; judged_forms adds reviews and automatic sets.
    loan,
    round,
    repetition,
    audio,
    start,
    "end",
    textgrid,
    elicitations.extra,
    source,
    source_row,
    source_column,
    elicitation_id
from elicitations
join participant_names using (participant_id)
join concepts using (concept_id)
left join recordings using (recording_id)
left join sources using (source_id)
where no_word is not true;
