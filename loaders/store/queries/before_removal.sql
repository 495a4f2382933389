-- The reviews of a removed variety go for good.
delete from reviewed_cognates
where variety in (
    select coalesce(name_in_file, variety) from varieties where list_contains($varieties::varchar[], variety)
);

-- Note which reviews and corrections are in use, or speak of what is to be removed. See after_removal.sql.
create or replace temp table isolect_reviewed_before as
select variety, concept, word from reviewed_cognates semi join form_names using (variety, concept, word)
union
select variety, concept, word from reviewed_cognates
where variety in (
    select variety from source_varieties group by variety
    having bool_and(list_contains($source_ids::integer[], source_id))
);

create or replace temp table isolect_sounds_before as
select stamp, audio from recordings;

create or replace temp table isolect_inserted_before as
select table_name, row_id from listed_edits() where action = 'insert' and applies;
