select
    (select count(*) from moved_words) as n_moved,
    (select count(*) from resegmented) as n_resegmented,
    (select count(*) from moved_landmarks) as n_landmarks,
    (
        select list(label order by recording_id, marks.start)
        from staged_marks as marks anti join elicitations using (elicitation_id, recording_id)
        where tier = 'words'
    ) as strangers;
