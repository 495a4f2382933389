-- Delete what was measured for words that are gone. Corrections stay, for when their sound comes back.
delete from measured_words
where elicitation_id not in (select elicitation_id from elicitations where recording_id is not null);
delete from segment_times where elicitation_id not in (select elicitation_id from measured_words);
delete from formant_tokens where elicitation_id not in (select elicitation_id from measured_words);
