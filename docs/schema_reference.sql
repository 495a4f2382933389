-- A study's tables and views with their columns. A column is common if three or more have it with one meaning.
with objects as (
    select 'Views' as kind, view_name as name, comment from duckdb_views() where not internal and not temporary
    union all
    select 'Tables', table_name, comment from duckdb_tables()
),
meanings as (
    select column_name, comment, count(*) as n
    from duckdb_columns() semi join objects on name = table_name
    group by column_name, comment
    qualify n >= 3 and row_number() over (partition by column_name order by n desc, comment) = 1
),
columns as (
    select table_name as name,
        list({name: column_name, comment: comment, is_common: n is not null} order by column_index) as columns
    from duckdb_columns()
    left join meanings using (column_name, comment)
    group by table_name
)
select
    list({kind: kind, name: name, comment: comment, columns: columns} order by name) as objects,
    (select list({name: column_name, comment: comment} order by column_name) from meanings) as common
from objects
join columns using (name);
