-- The forms that a session's participant is known to have: their own or, for a concept without any, their variety's.
-- What an earlier cut of this recording stored is no evidence.
select
    concept, least(coalesce(round, 1), 2) as round, form, min(script) as script, segments,
    min(cognate_sets) as cognate_sets, bool_or(loan) as loan
from (
    select elicitations.*, concept, participant is not distinct from $participant as is_own
    from elicitations
    join participants using (participant_id)
    join varieties using (variety_id)
    join concepts using (concept_id)
    left join sources using (source_id)
    where variety = $variety and source is distinct from $source and coalesce(form, script, segments) is not null
    qualify is_own = max(is_own) over (partition by concept_id)
)
group by concept, 2, form, segments
order by min(elicitation_id);
