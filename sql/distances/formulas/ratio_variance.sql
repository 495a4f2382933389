-- The squared standard error of a mean Σs / Σn over independent units: units / (units − 1) · Σ(s − mean·n)² / (Σn)².
-- What is left of equal distances after subtracting is rounding error, and counts as 0.
create or replace macro ratio_variance(units, mean, n, ss, sn, nn) as
case
    when units < 2 then null
    when ss - 2 * mean * sn + mean * mean * nn <= 1e-13 * ss then 0
    else units / (units - 1) * (ss - 2 * mean * sn + mean * mean * nn) / (n * n)
end;
