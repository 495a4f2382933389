-- Whether another source has judged forms of a concept that this one has.
select source_id
from elicitations
where source_id <> $source_id and cognate_sets is not null
    and concept_id in (select concept_id from elicitations where source_id = $source_id)
limit 1;
