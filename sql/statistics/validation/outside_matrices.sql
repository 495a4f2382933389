-- The matrices that measures are validated against, geography among them. One row per matrix, speaker and hearer.
create or replace view outside_matrices as
select
    matrix, speakers.variety as speaker, hearers.variety as hearer,
    value,  -- The distance or score; for geography, kilometres.
    speaker_id, hearer_id
from matrix_values
join varieties as speakers on speakers.variety_id = speaker_id
join varieties as hearers on hearers.variety_id = hearer_id
union all
select 'geography', speaker, hearer, km, speaker_id, hearer_id
from geographic_distances;
