-- A concept is spelled as in the first file that has answers for it. Of its details, the last file's count.
select
    concept_id,
    arg_min(concept, (standing <> 'data', source_id, concept)) as concept,
    arg_min(concept, (standing <> 'data', source_id, concept)) as name_in_file,
    arg_max(context, (source_id, concept)) as context,
    list_reduce(
        list(map_from_entries(extra) order by source_id, concept) filter (extra is not null),
        lambda earlier, later: map_concat(earlier, later)
    ) as extra
from rows_in_force('source_concepts')
where standing <> 'mention'
group by concept_id
