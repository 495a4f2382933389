-- The filled cells of a table, as text. The cell (row) says that the row is there, and each entry of extra is a cell.
create or replace temp macro isolect_cells_of(rows) as table
select row_id, column_name, null::varchar as extra_key, value
from (
    unpivot (select row_id, columns(* exclude (row_id, extra))::varchar, 'there' as "(row)" from query_table(rows))
    on columns(* exclude (row_id)) into name column_name value value
)
union all
select row_id, 'extra', unnest(map_keys(extra)), unnest(map_values(extra))
from query_table(rows);
