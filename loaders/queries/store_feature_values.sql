-- A feature table replaces what its source brought before, and other sources' values for the same cells.
delete from feature_values
where source_id = $source_id
    or (variety_id, feature) in (select variety_id, feature from staged_feature_values join variety_ids using (variety));

insert into feature_values by name
select variety_id, feature, feature_group, variant, present, typed, $source_id as source_id
from staged_feature_values
join variety_ids using (variety);
