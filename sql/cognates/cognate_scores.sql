-- How well the automatic sets agree with the experts', within each concept. One row per kind of expert judgement.
-- B-cubed scores (Bagga and Baldwin 1998), averaged over forms. Forms in several sets are cognate if they share one.
-- A reviewer has seen the automatic sets, so only the file's judgements are a blind test.
create or replace view cognate_scores as
with kinds as (
    select judged_by, concept_id, cognate_set, cognate_sets, count(*) as n
    from judged_forms
    join suggested_cognates using (concept_id, segments)
    where judged_by <> 'automatic'
    group by all
),
shares as (
    select
        judged_by,
        one.n,
        sum(other.n) filter (
            one.cognate_set = other.cognate_set and list_has_any(one.cognate_sets, other.cognate_sets)
        ) as agreed,
        agreed / sum(other.n) filter (one.cognate_set = other.cognate_set) as of_found,
        agreed / sum(other.n) filter (list_has_any(one.cognate_sets, other.cognate_sets)) as of_expert
    from kinds as one
    join kinds as other using (judged_by, concept_id)
    group by judged_by, concept_id, one.cognate_set, one.cognate_sets, one.n
)
select
    judged_by,
    sum(n)::bigint as n_forms,  -- Number of forms that have both.
    fsum(n * of_found) / sum(n) as "precision",  -- The share of a form's automatic set that the expert finds cognate with it.
    fsum(n * of_expert) / sum(n) as recall,  -- The share of a form's cognates that are in its automatic set.
    2 * "precision" * recall / ("precision" + recall) as f_score  -- The harmonic mean of the two.
from shares
group by judged_by;
