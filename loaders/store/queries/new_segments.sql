-- The segments of the word list that phonemes lacks.
with words as (
    select distinct segments from elicitations
),
segments as (
    select distinct unnest(string_split(segments, ' ')) as segment from words
)
select segment
from segments
anti join phonemes using (segment)
order by segment;
