-- A matrix replaces any earlier one of its name.
delete from matrix_values where source_id = $source_id or matrix in (select matrix from staged_matrix);

insert into matrix_values by name
with names as (
    select name, arg_max(variety_id, name = variety) as variety_id
    from (select variety_id, variety, unnest([variety, name_in_file]) as name from varieties)
    group by name
)
select matrix, speakers.variety_id as speaker_id, hearers.variety_id as hearer_id, value, $source_id as source_id
from staged_matrix
join names as speakers on speakers.name = speaker
join names as hearers on hearers.name = hearer;
