select distinct unnest(string_split(segments, ' '))
from (select distinct segments from elicitations);
