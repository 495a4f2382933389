-- Delete all else that quotes the forms and recordings that were removed.
-- A review is the user's work and not the file's, so its grouping stays under checksums, in case the forms come back.
update reviewed_cognates
set variety = hidden_name(variety), concept = hidden_name(concept), word = hidden_name(variety || concept || word),
    elicitation_ids = null
where (variety, concept, word) in (
    select (variety, concept, word) from isolect_reviewed_before anti join form_names using (variety, concept, word)
);

create or replace temp table isolect_sounds_before as
from isolect_sounds_before anti join recordings using (audio);

delete from corrected_times
where (stamp in (select stamp from isolect_sounds_before) or audio in (select audio from isolect_sounds_before))
    and stamp not in (select stamp from recordings where stamp is not null);
delete from corrected_spans
where (stamp in (select stamp from isolect_sounds_before) or audio in (select audio from isolect_sounds_before))
    and stamp not in (select stamp from recordings where stamp is not null);

delete from suggested_cognates
where (concept_id, segments) not in (select (concept_id, segments) from elicitations where segments is not null);
delete from doubted_cognates
where variety_id not in (select variety_id from varieties)
    or (concept_id, segments) not in (select (concept_id, segments) from elicitations where segments is not null);

-- A row that the user inserted goes with the participant or concept that it belonged to.
delete from stored_edits
where problem is not null and (table_name, row_id) in (select (table_name, row_id) from isolect_inserted_before);

-- Sessions showed other varieties' forms to their participants.
delete from source_shown_forms
where form not in (select coalesce(form, script, segments, '') from elicitations);
delete from shown_forms
where source_id is not null and row_id not in (select row_id from source_shown_forms);

update statistics_settings set reference_id = null where reference_id not in (select variety_id from varieties);

drop table temp.isolect_reviewed_before;
drop table temp.isolect_sounds_before;
drop table temp.isolect_inserted_before;
