-- The rows of a source_ table that count: those that their file still has, unless a later file stands in for it.
create or replace macro rows_in_force(source_table) as table
from query_table(source_table)
where not is_gone and source_id not in (select source_id from main.sources where replaced_by is not null);
