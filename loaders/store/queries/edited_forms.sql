-- The responses of the next build whose form or segments were edited.
-- A form that its file left without segments is no transcription, and stays without.
with edited as (
    select row_id, bool_or(column_name = 'segments') as has_edited_segments,
        bool_or(column_name = 'form') as has_edited_form
    from isolect_edits
    where column_name in ('form', 'segments')
    group by row_id
)
select
    row_id, built.form, built.segments, coalesce(options, '{}') as options,
    has_edited_form and has_edited_segments and given.segments is not null as has_both_edited,
    has_edited_segments or (given.form is not null and given.segments is null) as keeps_segments,
    coalesce(varieties.name_in_file, varieties.variety, '') as variety
from isolect_next as built
join edited using (row_id)
left join (select row_id, form, segments from isolect_given) as given using (row_id)
left join sources using (source_id)
left join participants using (participant_id)
left join varieties using (variety_id);
