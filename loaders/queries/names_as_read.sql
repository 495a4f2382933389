-- How the names of some sources were matched: those that the study spells otherwise, or has no answers for.
with named as (
    select source_id, 'variety' as role, named.variety as typed, varieties.name_in_file as spelled,
        varieties.variety as called, standing,
        variety_id in (select lect_id from lects where level = 'variety') as has_data
    from rows_in_force('source_varieties') as named
    left join varieties using (variety_id)
    union all
    select source_id, 'concept', named.concept, concepts.name_in_file, concepts.concept, standing, true
    from rows_in_force('source_concepts') as named
    join concepts using (concept_id)
)
select source_id, role, typed, called, standing, coalesce(has_data, false) as has_data
from named
where list_contains($source_ids, source_id)
    and (typed not in (spelled, called) or (standing <> 'data' and has_data is not true))
order by source_id, role desc, typed;
