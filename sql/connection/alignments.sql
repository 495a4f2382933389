-- The words behind one mean, with their alignments.
create or replace temp macro alignments(measure_name, speaker_name, hearer_name) as table
from alignments_of(measure_name, '', [speaker_name], [hearer_name])
order by concept, speaker_form, hearer_form;
