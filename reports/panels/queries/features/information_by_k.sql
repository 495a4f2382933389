-- The mean mutual information of all pairs of features, by number of clusters.

select k, sum(bits * n_lects) / sum(n_lects) as bits
from mutual_information
where measure = $measure and level = $level
group by k
order by k;
