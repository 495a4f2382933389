-- The source of which the incoming file repeats the largest share, if that is more than half.
select source_id, source, count(*) as n_rows, count(incoming.digest) as repeated
from loaded_rows
join sources using (source_id)
left join incoming using (digest)
where elicitation_id is not null
group by source_id, source
having 2 * repeated > n_rows
order by repeated / n_rows desc, source_id
limit 1;
