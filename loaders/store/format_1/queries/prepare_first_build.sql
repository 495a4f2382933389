-- Runs of format 1 were made by the first version of each method. One that was stale gets an input that never holds.
update run_digests set digest = '1' where starts_with(input, 'method ');
insert into run_digests select run_id, 'data', 'outdated' from runs anti join isolect_fresh_runs using (run_id);

-- What the build derives must not be taken for an edit.
update elicitations set segments = waiting.segments from isolect_unsegmented as waiting
where elicitations.rowid = place;
update elicitations set form = null, script = null, segments = null, cognate_sets = null, loan = null
where elicitation_id in (select elicitation_id from isolect_forms where follows_the_list);
update elicitations set extra = map_from_entries(
    list_filter(map_entries(extra), lambda entry: entry.key <> 'listed_as')
)
where extra['listed_as'] is not null;
delete from recordings where recording_id not in (select recording_id from elicitations where recording_id is not null);

-- The code 1.0 is the code 1.
update elicitations set cognate_sets = list_transform(
    cognate_sets, lambda code: regexp_replace(code, '^(\d+)\.0+$', '\1')
)
where contains(cognate_sets::varchar, '.0');
update source_forms set cognate_sets = list_transform(
    cognate_sets, lambda code: regexp_replace(code, '^(\d+)\.0+$', '\1')
)
where contains(cognate_sets::varchar, '.0');

drop table temp.isolect_fresh_runs;
drop table temp.isolect_detection;
drop table temp.isolect_varieties;
drop table temp.isolect_participants;
drop table temp.isolect_concepts;
drop table temp.isolect_forms;
drop table temp.isolect_unsegmented;
drop table temp.isolect_formants;
drop table temp.isolect_choices;
drop table temp.isolect_described;
drop table temp.isolect_judged;
