-- Each variety's or participant's place in the two-dimensional non-metric scaling.

select lect, cluster, x, y, stress, r
from mds
join (select measure, level, lect, cluster from clusters where chosen) using (measure, level, lect)
where measure = $measure and level = $level and method = 'nonmetric' and dimensions = 2
order by lect;
