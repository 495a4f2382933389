-- Of the files that give a matrix of one name, the last counts. A label that is no variety's name has no number.
with names as (
    select source_id, variety, variety_id
    from rows_in_force('source_varieties')
    where variety_id in (select variety_id from rows_in_force('source_varieties') where standing <> 'mention')
)
select row_id, cells.source_id, matrix, speakers.variety_id as speaker_id, hearers.variety_id as hearer_id, value
from (from rows_in_force('source_matrix_values') qualify source_id = max(source_id) over (partition by matrix)) as cells
join names as speakers on speakers.source_id = cells.source_id and speakers.variety = speaker
join names as hearers on hearers.source_id = cells.source_id and hearers.variety = hearer
