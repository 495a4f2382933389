-- The user's edits; those that no longer apply come first.

select
    concat_ws(', ', table_name, about) as edited_row, concat_ws(' ', action, column_name) as edit, old, new,
    coalesce('no: ' || problem, 'yes') as applies
from listed_edits() as listed
order by listed.applies, edit_id
limit 200;
