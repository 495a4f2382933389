-- Cronbach's alpha for random subsets of the concepts (Heeringa 2012). One row per measure, level and size.
create or replace view reliability_curve as
select
    measure, level,
    n_concepts,  -- Number of concepts in the subsets.
    alpha, alpha_low, alpha_high, mean_r
from stat_reliability
join fresh_runs as runs using (run_id)
order by all;
