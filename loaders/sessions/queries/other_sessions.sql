-- The sources of this session's names, and those with words in this part of the same recording or sound.
select distinct
    source_id, source, sheet, names.participant,
    coalesce($participant, '') in (coalesce(own.participant, ''), own.name_in_file)
        and $variety in (varieties.variety, varieties.name_in_file) as is_own,
    layout = 'session log' as is_session,
    source = $source and sheet is not distinct from $log as has_names,
    stamp is not distinct from $stamp as has_sound
from elicitations
join recordings using (recording_id)
join participant_names as names using (participant_id)
join participants as own using (participant_id)
join varieties on varieties.variety_id = own.variety_id
join sources using (source_id)
where has_names or ((path = $source or has_sound) and start between $first and $last)
order by has_names desc, source_id;
