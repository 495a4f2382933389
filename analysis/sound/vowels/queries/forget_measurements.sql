-- Delete the measurements of the words in $ids, and of words that the study no longer has.
delete from measured_words
where elicitation_id in (select unnest($ids::bigint[]))
    or elicitation_id not in (select elicitation_id from recorded_words);

delete from segment_times where elicitation_id not in (select elicitation_id from measured_words);
delete from formant_tokens where elicitation_id not in (select elicitation_id from measured_words);
