-- The kept tokens of each vowel, by $level, in Hz or normalised: their centre and covariances.
with tokens as (
    select
        case $level when 'variety' then variety else participant end as lect, variety, category as vowel,
        case when $normalised then normalised_f1 else f1 end as y,
        case when $normalised then normalised_f2 else f2 end as x
    from vowel_tokens
    where status = 'kept'
)
select
    lect, vowel, count(*) as n, favg(y) as f1, favg(x) as f2,
    round(var_samp(y), 9) as f1_variance, round(var_samp(x), 9) as f2_variance,
    round(covar_samp(x, y), 9) as covariance,
    (select normalisation from formant_settings) as normalisation
from tokens
where x is not null and y is not null
group by variety, lect, vowel
order by variety, lect, vowel;
