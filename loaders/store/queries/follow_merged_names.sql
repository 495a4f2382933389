-- Where two rows have become one, the edits of the one that is gone pass to the other. Not so its name or its deletion.
create or replace temp table isolect_merged as
select old, min(new) as new
from staged_numbers
where new is not null and not list_contains($in_use::bigint[], old)
group by old;

update stored_edits set row_id = merged.new
from isolect_merged as merged
where table_name = $table and row_id = merged.old and column_name not in ('(row)', $name_column)
    and (merged.new, column_name, coalesce(extra_key, '')) not in (
        select (row_id, column_name, coalesce(extra_key, '')) from stored_edits where table_name = $table
    );

update stored_edits set new = merged.new
from isolect_merged as merged
where column_name = $id_column and stored_edits.new = merged.old::varchar;
