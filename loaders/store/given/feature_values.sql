-- Of the files that give a variety's value for a feature, the last counts.
-- If an earlier one says the same, the rows stay that file's, and so keep their edits.
with said as (
    select
        * exclude (variety, is_gone),
        sum(hash(feature_group, variant, present)) over (partition by source_id, variety_id, feature) as saying
    from rows_in_force('source_feature_values')
    join (select source_id, variety, variety_id from rows_in_force('source_varieties')) using (source_id, variety)
),
agreeing as (
    from said
    qualify saying = arg_max(saying, source_id) over (partition by variety_id, feature)
)
select * exclude (saying)
from agreeing
qualify source_id = min(source_id) over (partition by variety_id, feature)
