-- How many coordinates and feature values of each source give way to those of a file that was first loaded later.
select named.source_id, count(*) as n
from rows_in_force('source_varieties') as named
join rows_in_force('source_varieties') as later using (variety_id)
where later.source_id > named.source_id and (later.latitude <> named.latitude or later.longitude <> named.longitude)
group by all
union all
select source_id, count(*)
from rows_in_force('source_feature_values')
join (select source_id, variety, variety_id from rows_in_force('source_varieties')) using (source_id, variety)
anti join feature_values using (variety_id, feature, variant, present)
where row_id not in (select row_id from feature_values)
    and row_id not in (select row_id from stored_edits where table_name = 'feature_values' and problem is null)
group by all;
