-- Of the files that give a variety's value for a feature, the last counts.
select * exclude (variety, is_gone)
from rows_in_force('source_feature_values')
join (select source_id, variety, variety_id from rows_in_force('source_varieties')) using (source_id, variety)
qualify source_id = max(source_id) over (partition by variety_id, feature)
