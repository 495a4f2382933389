-- Concepts for which a participant said that there is no word. One row per answer.
-- Unlike a concept that was not recorded, this is a finding; but with no form to compare, no measure counts it.
create or replace view lexical_gaps as
select variety, participant, concept, cell
from elicitations
join participant_names using (participant_id)
join concepts using (concept_id)
where no_word;
