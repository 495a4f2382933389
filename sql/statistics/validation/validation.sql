-- How well each measure agrees with each outside matrix. One row per measure, matrix and treatment of directions.
create or replace view validation as
select
    measure, matrix, directions,
    r,  -- Pearson's correlation.
    p_value,  -- Two-sided, by Mantel's test.
    n_varieties, n_pairs, note
from stat_validation
join fresh_runs as runs using (run_id)
order by all;
