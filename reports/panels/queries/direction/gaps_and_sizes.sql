-- Each pair's gap beside the ratio of its lists' sizes, for a fixed sample of at most 1,500 pairs.

select
    a, b, ln(a_forms_per_concept / b_forms_per_concept) as log_size_ratio, gap, balanced_gap,
    corr(gap, log_size_ratio) over () as r, count(*) over () as n_pairs
from asymmetry
where measure = $measure and level = $level and gap is not null
order by md5(a || b)
limit 1500;
