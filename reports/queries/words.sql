-- The words behind some cells.
select speaker, hearer, concept_id, concept, speaker_form, coalesce(hearer_form, '') as hearer_form, distance, weight, alignment
from alignments_of($measure, $level, $speakers, $hearers)
join concepts using (concept);
