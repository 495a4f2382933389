-- Checksums for each row of the file. MD5, unlike hash(), is the same in every version of DuckDB.
-- `digest` says which response it is; its coding and its other columns may change without making it another.
create or replace temp table incoming as
with digests as materialized (
    select
        place,
        md5_number_lower(concat(
            variety, chr(31), participant, chr(31), concept, chr(31), form, chr(31), script, chr(31),
            segments, chr(31), round, chr(31), repetition, chr(31), audio, chr(31), start, chr(31), "end"
        )) as digest,
        md5_number_lower(nullif(concat_ws(chr(31), array_to_string(cognate_sets, chr(30)), loan), '')) as coding_digest,
        md5_number_lower(nullif(concat_ws(chr(31), textgrid, cell, extra), '')) as extra_digest
    from staged_forms
),
repeats as (
    select place, row_number() over (partition by digest order by place) - 1 as turn
    from digests
    semi join (select digest from digests group by digest having count(*) > 1) using (digest)
)
select digests.* replace (xor(digest, coalesce(turn, 0)::ubigint) as digest)
from digests
left join repeats using (place);

create or replace temp table incoming_details as
select 'variety' as kind, place, md5_number_lower(concat_ws(chr(31), 'variety', variety, latitude, longitude, island, extra)) as digest
from staged_varieties
union all
select 'participant', place, md5_number_lower(concat_ws(chr(31), 'participant', variety, participant, latitude, longitude, extra))
from staged_participants
union all
select 'concept', place, md5_number_lower(concat_ws(chr(31), 'concept', concept, context, extra))
from staged_concepts
union all
select 'formant', place, xor(digest, (row_number() over (partition by digest order by place) - 1)::ubigint)
from (select place, md5_number_lower(json_array(who, concept, form, repetition, position, vowel, time, f1, f2)) as digest from staged_formants)
union all
select 'table', 0, md5_number_lower(string_agg(cell, chr(30) order by cell))
from (
    select concat_ws(chr(31), variety, feature, feature_group, variant, present) from staged_feature_values
    union all
    select concat_ws(chr(31), speaker, hearer, value) from staged_matrix
    union all
    select concat_ws(chr(31), *columns(* exclude (place))) from staged_formants
    union all
    select concat_ws(chr(31), *columns(* exclude (place))) from staged_utterances
    union all
    select concat_ws(chr(31), word, variant, phones) from staged_pronunciations
    union all
    select concat_ws(chr(31), name, kind, md5(rings::varchar)) from staged_shapes
) as cells (cell)
having count(*) > 0;
