-- Add the rows that the source did not have before. A number is never used twice while a source remembers it.
create or replace temp table added as
with last_number as (
    select greatest(
        0, (select max(elicitation_id) from elicitations), (select max(elicitation_id) from loaded_rows)
    ) as last_id
)
select incoming.*, last_id + place + 1 as elicitation_id
from incoming, last_number
where digest not in (select digest from loaded_rows where source_id = $source_id);

insert into elicitations by name
select
    elicitation_id, participant_id, concept_id, form, cell, note, no_word, script, segments, cognate_sets, loan, round, repetition,
    recording_id, start, "end", textgrid, map_from_entries(staged.extra) as extra,
    $source_id as source_id, source_row, source_column, form as segmented_form, segments as segmented_as
from staged_forms as staged
join added using (place)
join participant_ids as who
    on who.variety = staged.variety and who.participant is not distinct from staged.participant
join concept_ids using (concept)
left join (select staged_recordings.audio, recording_id from staged_recordings join recordings using (path))
    using (audio)
order by elicitation_id;
