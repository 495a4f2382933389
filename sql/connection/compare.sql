-- The words behind one mean, computed on the spot: the rows of word_variation for one speaker and hearer.
create or replace temp macro compare(measure_name, speaker_name, hearer_name) as table
select * exclude (alignment)
from alignments(measure_name, speaker_name, hearer_name);
