-- Other sources in which the same participants have answered the same concepts as in this one.
with own as (
    select distinct participant_id, concept_id from elicitations where source_id = $source_id
)
select source, count(distinct (participant_id, concept_id)) as n_cells
from elicitations
join sources using (source_id)
semi join own using (participant_id, concept_id)
where source_id <> $source_id and layout <> 'session log'
group by source
order by source;
