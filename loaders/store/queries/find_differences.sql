-- The cells in which a working table differs from what its files give. Of a deleted row, only the cell (row).
create or replace temp table isolect_differences as
with changed as materialized (
    select row_id
    from (
        select row_id, hash(*columns(*)) as checksum from isolect_working
        union all
        select row_id, hash(*columns(*)) from isolect_given
    )
    group by row_id
    having count(*) = 1 or min(checksum) <> max(checksum)
),
rows_now as materialized (
    from isolect_working semi join changed using (row_id)
),
rows_given as materialized (
    from isolect_given semi join changed using (row_id)
),
cells as (
    select row_id, column_name, extra_key, value as old, null as new from isolect_cells_of(rows_given)
    union all
    select row_id, column_name, extra_key, null, value from isolect_cells_of(rows_now)
)
select row_id, column_name, extra_key, max(cells.old) as old, max(cells.new) as new
from cells
where column_name = '(row)' or row_id in (select row_id from rows_now)
group by row_id, column_name, extra_key
having max(cells.old) is distinct from max(cells.new);
