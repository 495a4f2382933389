-- The cells that the user has touched are those whose difference from the files is not as the last build left it.
create or replace temp table isolect_touched as
with built as (
    select * exclude (table_name) from built_cells where table_name = $table
)
select *, true as differs from (from isolect_differences except from built)
union all
select *, false from (from built except from isolect_differences);

-- A new row may have taken the number of one that is gone, whose edits are not its own.
update stored_edits set row_id = null
where table_name = $table and problem is not null
    and row_id in (select row_id from isolect_touched where differs and column_name = '(row)' and new is not null);

delete from stored_edits as edit
using isolect_touched as touched
where edit.table_name = $table and edit.row_id = touched.row_id and edit.column_name = touched.column_name
    and edit.extra_key is not distinct from touched.extra_key;

insert into stored_edits by name
select
    (select coalesce(max(edit_id), 0) from stored_edits)
        + row_number() over (order by row_id, column_name, extra_key) as edit_id,
    $table as table_name, row_id, column_name, extra_key, old, new
from isolect_touched
where differs and column_name not in ('placed_by', 'name_in_file');
