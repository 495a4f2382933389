-- The source of which the incoming file repeats the largest share, if that is more than half.
with earlier as (
    select source_id, incoming.digest is not null as is_repeated
    from loaded_rows
    left join incoming using (digest)
    where elicitation_id is not null
    union all
    select
        source_id,
        digest in (select digest from incoming_details) or (vowel, f1, f2) in (select (vowel, f1, f2) from staged_formants)
    from formant_rows
    union all
    select source_id, (participant, audio, coalesce(start, 0)) in (select (participant, audio, coalesce(start, 0)) from staged_utterances)
    from utterances
)
select source_id, source, count(*) as n_rows, count(*) filter (is_repeated) as repeated
from earlier
join sources using (source_id)
group by source_id, source
having 2 * repeated > n_rows
order by repeated / n_rows desc, source_id
limit 1;
