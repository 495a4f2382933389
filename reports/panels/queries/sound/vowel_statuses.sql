-- Each participant's vowel tokens, counted by status.

select
    variety, participant, count(*) as vowels,
    count(*) filter (status = 'kept') as kept, count(*) filter (status = 'farthest') as farthest,
    count(*) filter (status = 'outlier') as outlier, count(*) filter (status = 'failed') as failed,
    count(*) filter (status = 'clipped') as clipped, count(*) filter (status = 'unusable') as unusable,
    min(ceiling)::integer as ceiling_in_hz
from vowel_tokens
left join measured_words using (elicitation_id)
group by variety, participant
order by variety, participant
limit 300;
