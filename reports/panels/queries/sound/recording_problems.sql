-- The first 100 problems with recordings.

select audio as recording, problem, detail, n_words as words
from recording_problems
order by problem, audio
limit 100;
