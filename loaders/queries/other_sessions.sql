-- Other participants whose words lie in this part of the recording.
select distinct participant
from word_spans
join recordings using (recording_id)
join (select elicitation_id, participant_id, source_id from elicitations) using (elicitation_id)
join participant_names using (participant_id)
join sources using (source_id)
where path = $source and sheet is distinct from $log and start between $first and $last
order by participant;
