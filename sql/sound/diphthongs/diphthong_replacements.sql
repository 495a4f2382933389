-- The chosen replacements. One row per diphthong that was tried.
-- Of its rounds with one candidate, that with the best word accuracy; if it was tried only with all the others, its
-- definition.
create or replace view diphthong_replacements as
with sole_candidates as (
    from diphthong_rounds qualify count(*) over (partition by run_id, round, replaced) = 1
),
round_errors as (
    select run_id, round, sum(word_errors) as errors from diphthong_scores group by all
)
select
    replaced as diphthong,  -- The diphthong, as the dictionary writes it.
    phones as replacement,  -- The phones that replace it.
    rule,  -- The replacement as a rule, in IPA.
    basis
from sole_candidates
join round_errors using (run_id, round)
join fresh_runs as runs using (run_id)
where round > 0
qualify row_number() over (partition by replaced order by measure = 'all', errors, round) = 1;
