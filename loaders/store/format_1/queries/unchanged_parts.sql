-- What the file describes just as when format 1 last loaded it: single names by their place, and a table as a whole.
with digests as (
    select 'varieties' as frame, place,
        concat_ws(chr(31), 'variety', variety, latitude, longitude, island, extra) as text
    from staged_varieties
    union all
    select 'participants', place, concat_ws(chr(31), 'participant', variety, participant, latitude, longitude, extra)
    from staged_participants
    union all
    select 'concepts', place, concat_ws(chr(31), 'concept', concept, context, extra)
    from staged_concepts
    union all
    select 'table', 0, string_agg(cell, chr(30) order by cell)
    from (
        select concat_ws(chr(31), variety, feature, feature_group, variant, present) from staged_feature_values
        union all
        select concat_ws(chr(31), speaker, hearer, value) from staged_matrix
        union all
        select concat_ws(chr(31), participant, audio, transcript, start, "end") from staged_utterances
        union all
        select concat_ws(chr(31), word, variant, phones) from staged_pronunciations
        union all
        select concat_ws(chr(31), name, kind, md5(rings::varchar)) from staged_shapes
    ) as cells (cell)
)
select frame, list(place)
from digests
where md5_number_lower(text) in (select digest from format_1_rows where source_id = $source_id)
group by frame;
