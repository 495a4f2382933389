select row_id, shown.source_id, participant_id, concept_id, form
from rows_in_force('source_shown_forms') as shown
join rows_in_force('source_participants') as who
    on who.source_id = shown.source_id and who.variety = shown.variety
        and who.participant is not distinct from shown.participant
left join rows_in_force('source_concepts') as what on what.source_id = shown.source_id and what.concept = shown.concept
where shown.concept is null or concept_id is not null
