-- The first 100 words whose cut from a session is in doubt.

select participant, concept, round, repetition, audio as recording, start, doubt
from doubtful_cuts
order by audio, start
limit 100;
