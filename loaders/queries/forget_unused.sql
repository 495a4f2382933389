-- What was measured for words and recordings that are gone. Corrections stay, for when their sound comes back.
delete from measured_words where elicitation_id not in (select elicitation_id from elicitations where elicitation_id is not null);
delete from segment_times where elicitation_id not in (select elicitation_id from measured_words);
delete from formant_tokens where elicitation_id not in (select elicitation_id from measured_words);
delete from shown_forms
where participant_id not in (select participant_id from participants) or concept_id not in (select concept_id from concepts);
delete from formant_rows where participant_id not in (select participant_id from participants);
delete from recordings where recording_id not in (select recording_id from elicitations where recording_id is not null);
