-- Pearson's r over speakers and hearers, among at most 200 varieties.
with cells as (
    select measure, speaker, hearer, mean
    from variation
    where level = 'variety'
        and speaker in (select lect from lects where level = 'variety' order by md5(lect) limit 200)
        and hearer in (select lect from lects where level = 'variety' order by md5(lect) limit 200)
)
select one.measure, other.measure as other, corr(one.mean, other.mean) as r
from cells as one
join cells as other using (speaker, hearer)
group by all
order by all;
