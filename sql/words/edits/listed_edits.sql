-- The rows of the view edits, under a name that a table of the user's is unlikely to have.
create or replace macro listed_edits() as table
with inserted as (
    select table_name, row_id from main.stored_edits where column_name = '(row)' and new is not null
),
cells as (
    select * replace (column_name || coalesce('[''' || extra_key || ''']', '') as column_name) from main.stored_edits
)
select
    edit_id, table_name, row_id, about,
    case when column_name <> '(row)' then 'update' else 'delete' end as action,
    nullif(column_name, '(row)') as column_name,
    case when column_name <> '(row)' then old end as old,
    new, problem is null as applies, problem
from cells
anti join inserted using (table_name, row_id)
union all
select
    min(edit_id), table_name, row_id, null, 'insert', null, null,
    string_agg(column_name || ' = ' || new, ', ' order by column_name) filter (column_name <> '(row)'),
    max(problem) is null, max(problem)
from cells
semi join inserted using (table_name, row_id)
group by table_name, row_id;
