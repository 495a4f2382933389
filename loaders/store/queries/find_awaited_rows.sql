-- The rows that something of the user's refers to, and that must be known again if they come back.
create or replace temp table isolect_awaited as
with referred_to as (
    select table_name, row_id from stored_edits where row_id is not null
    union
    select
        case column_name when 'participant_id' then 'participants' when 'concept_id' then 'concepts'
            when 'recording_id' then 'recordings' else 'varieties' end,
        try_cast(new as bigint)
    from stored_edits
    where column_name in ('variety_id', 'speaker_id', 'hearer_id', 'participant_id', 'concept_id', 'recording_id')
        and new is not null
    union
    select 'concepts', concept_id from corrected_spans
)
from referred_to
union
select 'varieties', variety_id
from source_varieties
semi join (
    from source_participants where participant_id in (select row_id from referred_to where table_name = 'participants')
) using (source_id, variety)
where variety_id is not null;
