-- The distance between each two varieties that have coordinates, most alike first.

-- Directions averaged.
select least(speaker, hearer) as a, greatest(speaker, hearer) as b, avg(mean) as distance
from variation
semi join geographic_distances using (speaker, hearer)
where measure = $measure and level = 'variety'
group by a, b
having count(mean) = 2
order by distance, a, b;
