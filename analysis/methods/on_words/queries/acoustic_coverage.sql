select
    (select count(distinct (participant_id, concept_id, word)) from acoustic_responses) as measured,
    (
        select count(distinct (participant_id, concept_id, segments)) from responses where segments is not null
    ) as transcribed;
