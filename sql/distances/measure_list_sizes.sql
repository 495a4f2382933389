-- The sizes of the lists as each measure sees them: only transcribed forms, or judged ones, or the first round.
-- One row per measure, level and variety or participant.
create or replace view measure_list_sizes as
with words as (
    select
        without_loans, level, lect_id, concept_id,
        bool_or(segments is not null) as transcribed, bool_or(first_round) as first_round,
        bool_or(len(cognate_sets) > 0) as judged, bool_or(first_round and len(cognate_sets) > 0) as judged_at_first
    from responses, (select distinct without_loans from measures)
    where not (loan and without_loans)
    group by without_loans, level, lect_id, concept_id, word
),
cells as (
    select
        without_loans, level, lect_id, unnest(['transcribed', 'judged', 'both']) as needs,
        unnest(
            [count(*) filter (transcribed), count(*) filter (judged), count(*) filter (transcribed and judged)]
        ) as n,
        unnest([
            count(*) filter (transcribed and first_round), count(*) filter (judged_at_first),
            count(*) filter (transcribed and judged_at_first)
        ]) as n_first
    from words
    group by without_loans, level, lect_id, concept_id
),
sizes as (
    select without_loans, level, lect_id, needs, avg(nullif(n, 0)) as in_all, avg(nullif(n_first, 0)) as at_first
    from cells
    group by without_loans, level, lect_id, needs
)
select
    measure,
    level,
    lect,
    case when not compares_words then null when first_round_only then at_first else in_all end as forms_per_concept,
    case when compares_words then at_first end as first_round_per_concept
from lects
cross join (from measures join measure_methods using (method))
left join sizes using (without_loans, level, lect_id)
where needs is null
    or needs = case when by_cognacy then 'judged' when words = 'all' then 'transcribed' else 'both' end;
