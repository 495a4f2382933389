select
    answers.* exclude (
        variety, participant, concept, audio, is_gone
    ) replace (map_from_entries(answers.extra) as extra),
    participant_id, concept_id, recording_id
from rows_in_force('source_forms') as answers
join rows_in_force('source_participants') as who
    on who.source_id = answers.source_id and who.variety = answers.variety
    and who.participant is not distinct from answers.participant
join rows_in_force('source_concepts') as what on what.source_id = answers.source_id and what.concept = answers.concept
left join rows_in_force('source_recordings') as sound on sound.source_id = answers.source_id
    and sound.audio = answers.audio
