-- A comment for each column name: that in the exported table or view or, for a query, the name's usual one.
select
    column_name,
    coalesce(
        max(comment) filter (lower(table_name) = lower($relation)),
        max(comment) filter (table_name = 'variation'),
        case when count(distinct comment) = 1 then max(comment) end,
        ''
    ) as comment
from duckdb_columns()
where not internal
group by column_name;
