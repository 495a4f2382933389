-- Decide which edits of a table apply to its next build, and put those in isolect_edits.
-- An edit applies while its row is there, and the files say of its cell what they did when it was made, or nothing.
create or replace temp table isolect_verdicts as
with own as (
    select *, bool_or(column_name = '(row)' and new is not null) over (partition by row_id) as is_inserted
    from stored_edits
    where table_name = $table and row_id is not null
),
edited_rows as materialized (
    from isolect_next semi join own using (row_id)
),
referable as (
    select unnest(['variety_id', 'speaker_id', 'hearer_id']) as column_name, variety_id::varchar as number
    from varieties
    union all select 'participant_id', participant_id::varchar from participants
    union all select 'concept_id', concept_id::varchar from concepts
    union all select 'recording_id', recording_id::varchar from recordings
),
names_in_use as (
    select value as name
    from isolect_cells_of(isolect_next)
    where $name_column in ('variety', 'concept', 'path') and column_name = $name_column
        and row_id not in (select row_id from own where column_name in ($name_column, '(row)'))
),
facts as (
    select
        own.*,
        given.value as given,
        own.row_id in (select row_id from edited_rows) as is_found,
        own.column_name in ('variety_id', 'speaker_id', 'hearer_id', 'participant_id', 'concept_id', 'recording_id')
            and new is not null
            and (own.column_name, new) not in (select (column_name, number) from referable) as refers_to_nothing,
        coalesce(own.column_name = $name_column, false) as is_name,
        is_name and new in (from names_in_use) as takes_a_name,
        given.value is null or given.value in (old, new)
            or (
                is_name and rtrim(lower(given.value), '.') in (rtrim(lower(old), '.'), rtrim(lower(new), '.'))
            ) as file_agrees
    from own
    left join isolect_cells_of(edited_rows) as given
        on given.row_id = own.row_id and given.column_name = own.column_name
            and given.extra_key is not distinct from own.extra_key
)
select
    edit_id,
    case
        when not is_found and not is_inserted then 'its file no longer has this row'
        when refers_to_nothing or (is_inserted and bool_or(refers_to_nothing) over same_row)
            then 'the variety, participant, concept or recording that it refers to is gone'
        when takes_a_name or (is_inserted and bool_or(takes_a_name) over same_row) then 'another row has that name'
        when file_agrees or ($keep_in_force and problem is null) then null
        else 'the file has changed this too, to ' || given
    end as new_problem,
    case when $keep_in_force and problem is null and is_found and not is_inserted then given else old end as new_old,
    -- A new name stays on record, since other files may go on using the old one.
    is_found and not is_inserted and not is_name and given is not distinct from new as file_has_it
from facts
window same_row as (partition by row_id);

delete from stored_edits where edit_id in (select edit_id from isolect_verdicts where file_has_it);

update stored_edits set problem = new_problem, old = new_old
from isolect_verdicts as verdict
where verdict.edit_id = stored_edits.edit_id and (problem, old) is distinct from (new_problem, new_old);

create or replace temp table isolect_edits as
select row_id, column_name, extra_key, new from stored_edits where table_name = $table and problem is null;

insert into isolect_next (row_id)
select row_id from isolect_edits anti join isolect_next using (row_id) where column_name = '(row)' and new is not null;
