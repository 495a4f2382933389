-- Make the edits that set no whole column: those of single entries of extra, and deletions.
update isolect_next
set extra = nullif(
    map_from_entries(
        list_filter(map_entries(map_concat(extra, changed.entries)), lambda entry: entry.value is not null)
    ),
    map {}
)
from (
    select row_id, map(list(extra_key order by extra_key), list(new order by extra_key)) as entries
    from isolect_edits
    where extra_key is not null
    group by row_id
) as changed
where changed.row_id = isolect_next.row_id;

delete from isolect_next where row_id in (select row_id from isolect_edits where column_name = '(row)' and new is null);
