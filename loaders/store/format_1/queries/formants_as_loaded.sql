-- The rows of staged_formants that the file had when format 1 last loaded it. One that was deleted has no number.
-- Their checksum began with whichever of variety and participant the file itself named.
with digests as (
    select *, md5_number_lower(
        json_array(who, concept, form, repetition, position, vowel, time, f1, f2)
    ) as plain_digest
    from (
        select *, unnest(list_distinct([
            concat(variety, chr(31), participant), concat(variety, chr(31)), concat(chr(31), participant), chr(31)
        ])) as who
        from staged_formants
    )
),
numbered as (
    select *, xor(plain_digest, (row_number() over (partition by plain_digest order by place) - 1)::ubigint) as digest
    from digests
),
found as (
    select
        numbered.*, loaded.row_id as number, made,
        made is null or coding_digest = md5_number_lower(
            json_array(f0, f3, glide_f1, glide_f2, glide_f3)
        ) as has_its_rest
    from numbered
    join format_1_rows as loaded on loaded.source_id = $source_id and loaded.digest = numbered.digest
    left join (select row_id, source_formants as made from source_formants where source_id = $source_id) as earlier
        on earlier.row_id = loaded.row_id
)
select
    number as row_id, concept, form, repetition, position, vowel, time, f1, f2,
    coalesce(made.variety, variety) as variety,
    if(made is null, participant, made.participant) as participant,
    coalesce(made.source_row, source_row) as source_row,
    if(made is null, extra, made.extra) as extra,
    if(has_its_rest, f0, made.f0) as f0,
    if(has_its_rest, f3, made.f3) as f3,
    if(has_its_rest, glide_f1, made.glide_f1) as glide_f1,
    if(has_its_rest, glide_f2, made.glide_f2) as glide_f2,
    if(has_its_rest, glide_f3, made.glide_f3) as glide_f3
from found;
