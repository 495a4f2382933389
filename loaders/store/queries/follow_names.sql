-- A name that one of several files has changed makes a second row, which starts with the edits of the first.
insert into stored_edits by name
select
    edit.* replace (
        (select max(edit_id) from stored_edits) + row_number() over (order by split.new, edit_id) as edit_id,
        split.new as row_id
    )
from stored_edits as edit
join (select distinct old, new from staged_numbers where old < 0 and list_contains($new::bigint[], new)) as split
    on edit.row_id = -split.old
where table_name = $table and (column_name <> $name_column or $table = 'participants');

-- Where two rows have become one, the edits of the one that is gone pass to the other. Not so its name or its deletion.
create or replace temp table isolect_merged as
select old, min(new) as new
from staged_numbers
where new is not null and not list_contains($in_use::bigint[], old)
group by old;

delete from stored_edits as edit
using isolect_merged as merged, stored_edits as twin
where edit.table_name = $table and edit.row_id = merged.old and twin.table_name = $table and twin.row_id = merged.new
    and (edit.column_name, edit.extra_key, edit.new) is not distinct from (twin.column_name, twin.extra_key, twin.new);

update stored_edits set row_id = merged.new
from isolect_merged as merged
where table_name = $table and row_id = merged.old and column_name not in ('(row)', $name_column)
    and (merged.new, column_name, coalesce(extra_key, '')) not in (
        select (row_id, column_name, coalesce(extra_key, '')) from stored_edits where table_name = $table
    );

update stored_edits set new = merged.new
from isolect_merged as merged
where column_name = $id_column and stored_edits.new = merged.old::varchar;
