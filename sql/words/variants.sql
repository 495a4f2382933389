-- The data as feature tables. One row per source of variants, level, variety or participant, feature and variant.
-- In a word list the concept is the feature. A feature that is unknown for a variety has no row.
create or replace view variants as
with cells as (
    select
        variety_id, feature, min(feature_group) as feature_group,
        list(distinct variant) filter (present) as had, bool_or(present is null) as unknown
    from feature_values
    group by variety_id, feature
)
select
    'table' as variants,  -- Where the variants come from: a feature table, the forms, or the cognate_sets.
    'variety' as level,
    variety_id as lect_id,
    feature,
    feature_group,
    unnest(coalesce(had, [null])) as variant,  -- The variant; NULL if the variety is known to have none.
    true as first_round
from cells
where had is not null or not unknown
union all
select 'forms', level, lect_id, concept, null, word, bool_or(first_round)
from responses
join concepts using (concept_id)
where word is not null
group by level, lect_id, concept, word
union all
select 'cognate_sets', level, lect_id, concept, null, cognate_set, bool_or(first_round)
from (select *, unnest(cognate_sets) as cognate_set from responses)
join concepts using (concept_id)
group by level, lect_id, concept, cognate_set;
