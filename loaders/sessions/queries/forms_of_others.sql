-- What a participant is taken to have been shown, if the log does not say: the other varieties' forms that the study
-- has now or, if the session was cut before, had then.
select concept, form from source_shown_forms
where list_contains($earlier::integer[], source_id) and concept is not null and not is_gone
union
select coalesce(concepts.name_in_file, concept), coalesce(form, script, segments)
from elicitations
join participant_names using (participant_id)
join concepts using (concept_id)
where len($earlier::integer[]) = 0 and variety <> $variety and no_word is not true
order by all;
