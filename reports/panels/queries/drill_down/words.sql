-- The words behind some cells, whose two sides are the lists of speakers and of hearers.
select
    speaker, hearer, concept_id, concept, speaker_form, coalesce(hearer_form, '') as hearer_form,
    distance, weight, alignment
from alignments_of($measure, $level, $speakers, $hearers)
join concepts using (concept);
