select measured.* exclude (variety, participant, is_gone) replace (map_from_entries(measured.extra) as extra),
    participant_id
from rows_in_force('source_formants') as measured
join rows_in_force('source_participants') as who
    on who.source_id = measured.source_id and who.variety = measured.variety
    and who.participant is not distinct from measured.participant
