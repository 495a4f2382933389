-- Each participant's words in a shuffled order that the order of loading cannot change.
select *
from recorded_words
order by participant_id, md5(concat(audio, start, segments)), elicitation_id;
