-- How many of the study's vowels have each status, the commonest first.
select status, count(*) as n_tokens
from vowel_tokens
group by status
order by n_tokens desc, status;
