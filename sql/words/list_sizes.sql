-- How much each variety or participant answered. One row per level and variety or participant.
-- A hearer with more forms per concept is easier to match, so read every asymmetry beside this.
create or replace view list_sizes as
with words as (
    select
        level, lect_id, concept_id, bool_or(first_round) as first_round,
        bool_or(segments is not null) as transcribed, bool_or(len(cognate_sets) > 0) as judged
    from responses
    group by level, lect_id, concept_id, word
)
select
    level,
    lect,
    count(distinct concept_id) as n_concepts,  -- Number of concepts answered.
    count(concept_id) as n_forms,  -- Number of different forms, counted within each concept.
    count(concept_id) / nullif(count(distinct concept_id), 0) as forms_per_concept,  -- Different forms per concept answered.
    count(*) filter (first_round) / nullif(count(distinct concept_id) filter (first_round), 0)
        as first_round_per_concept,  -- The same among the responses of the first round.
    count(*) filter (transcribed) as n_transcribed,  -- Forms that have segments.
    count(*) filter (judged) as n_judged  -- Forms that have a cognate judgement.
from lects
left join words using (level, lect_id)
group by level, lect;
