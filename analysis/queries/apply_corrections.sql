update elicitations
set segments = corrected.segments, segmented_as = corrected.segments, segmented_form = elicitations.form
from staged_corrections as corrected
where elicitations.elicitation_id = corrected.elicitation_id;
