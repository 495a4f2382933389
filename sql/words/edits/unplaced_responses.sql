-- The responses whose variety, participant or concept the user has deleted, and which therefore do not count.
create or replace macro unplaced_responses() as table
select elicitation_id, form
from main.elicitations
where participant_id not in (select participant_id from main.participants semi join main.varieties using (variety_id))
    or concept_id not in (select concept_id from main.concepts);
