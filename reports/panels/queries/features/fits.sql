-- How well each fit separates cognates from other words: the whole study's first, then those of pairs.

select coalesce(a || ' – ' || b, 'whole study') as fit, separation, held_out_separation, unit_separation,
    n_cognate_pairs, n_non_cognate_pairs, note
from feature_fits
where measure = $measure and level = $level
order by a nulls first, b
limit 46;
