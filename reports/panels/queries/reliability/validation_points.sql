-- Each pair's value in one outside matrix, beside its distance.

-- Directions averaged; at most 2,000 pairs.
select least(speaker, hearer) as a, greatest(speaker, hearer) as b, avg(value) as outside, avg(mean) as distance
from (from outside_matrices where matrix = $matrix)
join (from variation where measure = $measure and level = 'variety') using (speaker, hearer)
group by a, b
having count(mean) > 0
order by md5(a || b)
limit 2000;
