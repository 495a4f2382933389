-- The rows of staged_forms that the file had when format 1 last loaded it, under the numbers that they got then.
-- A row's coding, and its other columns, count as loaded only if their own checksums agree.
with digests as (
    select *, md5_number_lower(concat(
        variety, chr(31), participant, chr(31), concept, chr(31), form, chr(31), script, chr(31), segments, chr(31),
        round, chr(31), repetition, chr(31), audio, chr(31), start, chr(31), "end"
    )) as plain_digest
    from staged_forms
),
numbered as (
    select *, xor(plain_digest, (row_number() over (partition by plain_digest order by place) - 1)::ubigint) as digest
    from digests
),
found as (
    select
        numbered.*, loaded.row_id, made is null as was_deleted,
        was_deleted or coding_digest is not distinct from md5_number_lower(nullif(
            concat_ws(chr(31), array_to_string(numbered.cognate_sets, chr(30)), numbered.loan), ''
        )) as has_its_coding,
        was_deleted or extra_digest is not distinct from md5_number_lower(nullif(
            concat_ws(chr(31), numbered.textgrid, numbered.cell, numbered.extra), ''
        )) as has_its_extra,
        made
    from numbered
    join format_1_rows as loaded on loaded.source_id = $source_id and loaded.digest = numbered.digest
    left join (select elicitation_id, source_forms as made from source_forms where source_id = $source_id) as earlier
        on earlier.elicitation_id = loaded.row_id
)
select
    row_id as elicitation_id, variety, participant, concept, form, script, segments, no_word, round, repetition,
    audio, start, "end",
    coalesce(made.source_row, source_row) as source_row,
    coalesce(made.source_column, source_column) as source_column,
    if(has_its_coding, cognate_sets, made.cognate_sets) as cognate_sets,
    if(has_its_coding, loan, made.loan) as loan,
    if(has_its_extra, textgrid, made.textgrid) as textgrid,
    if(has_its_extra, cell, made.cell) as cell,
    if(has_its_extra, note, made.note) as note,
    if(has_its_extra, extra, made.extra) as extra
from found;
