-- The two-sided p-value of an estimate with this squared standard error.
-- Without any variance there is no test: no difference at all gives 1, and any other NULL.
create or replace macro p_value_of(estimate, variance, degrees) as
case
    when variance > 0 and estimate is not null then t_two_sided(estimate / sqrt(variance), degrees)
    when variance = 0 and estimate = 0 then 1
end;
