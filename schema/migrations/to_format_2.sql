-- Format 1 kept only the working tables, edits and all, and a checksum of each row as its file gave it.
-- The source rows are made from the working tables here, with ? for what a checksum shows to have been edited.
-- loaders/store/format_1/ finishes the work, and learns what stood there when each file is next loaded.

-- What the views of format 1 say, while they still work.
create temp table isolect_fresh_runs as
select run_id from runs anti join stale_results using (run_id);

create temp table isolect_detection as
select threshold, seed, is_outdated, (select coalesce(max(run_id), 0) + 1 from runs) as run_id
from cognate_settings, cognate_inputs
where detected_from is not null
limit 1;

alter table runs drop column fingerprint;
alter table runs add column statistic varchar;
alter table cognate_settings drop column detected_from;
alter table sources add column checksum varchar;
alter table sources add column replaced_by integer;
alter table reviewed_cognates add column as_in_file boolean;
alter table reviewed_cognates add column elicitation_ids bigint[];
alter table elicitations add column automatic_sets varchar[];
alter table feature_values add column row_id bigint;
alter table formant_rows add column row_id bigint;
alter table map_shapes add column row_id bigint;
alter table matrix_values add column row_id bigint;
alter table pronunciations add column row_id bigint;
alter table shown_forms add column row_id bigint;
alter table utterances add column row_id bigint;

-- Who and what, by the names in the files. A row that the user has deleted is called by its number.
create temp table isolect_varieties as
select variety_id, coalesce(name_in_file, variety, '#' || variety_id) as name, variety as name_now
from (
    select variety_id from varieties union select variety_id from participants
    union select variety_id from feature_values
    union select speaker_id from matrix_values union select hearer_id from matrix_values
)
left join varieties using (variety_id);

create temp table isolect_participants as
select
    participant_id, variety_id, coalesce(own.name, '#p' || participant_id) as variety, own.name_now as variety_now,
    nullif(coalesce(name_in_file, participant), '') as name, participant as name_now
from (
    select participant_id from participants union select participant_id from elicitations
    union select participant_id from formant_rows union select participant_id from shown_forms
)
left join participants using (participant_id)
left join isolect_varieties as own using (variety_id);

create temp table isolect_concepts as
select concept_id, coalesce(name_in_file, concept, '#' || concept_id) as name, concept as name_now
from (select concept_id from concepts union select concept_id from elicitations)
left join concepts using (concept_id);

-- The responses. A word that was cut from a session untyped had no form of its own.
create temp table isolect_forms as
with rows as (
    select
        given.*, given.rowid as place, digest, coding_digest, audio,
        who.variety, who.name as participant, what.name as concept,
        who.variety_now, who.name_now as participant_now, what.name_now as concept_now,
        given.extra['listed_as'] is not null as was_untyped
    from elicitations as given
    join loaded_rows using (source_id, elicitation_id)
    join isolect_participants as who using (participant_id)
    join isolect_concepts as what using (concept_id)
    left join recordings using (recording_id)
    qualify row_number() over (partition by elicitation_id order by given.rowid) = 1
),
checked as (
    select
        *,
        concat(
            chr(31), segmented_form, chr(31), script, chr(31), segmented_as, chr(31), round, chr(31), repetition,
            chr(31), audio, chr(31), start, chr(31), "end"
        ) as rest,
        -- Repeats of a row were told apart in the lowest bits.
        xor(digest, md5_number_lower(concat(variety, chr(31), participant, chr(31), concept, rest))) < 65536
        or xor(digest, md5_number_lower(concat(variety_now, chr(31), participant, chr(31), concept, rest))) < 65536
        or xor(
            digest, md5_number_lower(concat(variety_now, chr(31), participant_now, chr(31), concept_now, rest))
        ) < 65536
            as is_as_loaded
    from rows
)
select
    *,
    not is_as_loaded and not was_untyped and variety_now is not null and concept_now is not null as was_edited,
    coding_digest is distinct from md5_number_lower(
        nullif(concat_ws(chr(31), array_to_string(cognate_sets, chr(30)), loan), '')
    )
        as was_recoded,
    was_untyped and coalesce(form, script, segments, '') = extra['listed_as'] as follows_the_list
from checked;

-- None of a participant's rows fit their checksums if the user has moved them to another variety. Find the first one.
create temp table isolect_moved as
with suspects as (
    from isolect_forms
    qualify bool_and(was_edited) over (partition by participant_id)
        and row_number() over (partition by participant_id order by place) <= 10
)
select participant_id, min(first.name) as variety
from suspects, isolect_varieties as first
where xor(digest, md5_number_lower(concat(first.name, chr(31), participant, chr(31), concept, rest))) < 65536
group by participant_id;

update isolect_participants set variety = moved.variety, variety_now = moved.variety
from isolect_moved as moved
where moved.participant_id = isolect_participants.participant_id;

update isolect_forms
set variety = moved.variety,
    was_edited = xor(
        digest, md5_number_lower(concat(moved.variety, chr(31), participant, chr(31), concept, rest))
    ) >= 65536
from isolect_moved as moved
where moved.participant_id = isolect_forms.participant_id;
drop table temp.isolect_moved;

insert into source_forms by name
select
    source_id, elicitation_id, source_row, source_column, variety, participant, concept, cell, note, no_word,
    round, repetition, audio, start, "end", textgrid, false as is_gone,
    case when was_untyped then null when was_edited and segmented_form is not null then '?'
        else segmented_form end as form,
    case when was_untyped then null when was_edited and segmented_as is not null then '?'
        else segmented_as end as segments,
    case when not was_untyped then script end as script,
    case when not was_recoded then cognate_sets when coding_digest is not null then ['?'] end as cognate_sets,
    case when not was_recoded then loan end as loan,
    nullif(list_filter(map_entries(extra), lambda entry: entry.key <> 'listed_as'), []) as extra
from isolect_forms
order by place;

-- Forms that were edited in another program, and that wait to be segmented anew.
create temp table isolect_unsegmented as
select given.rowid as place, source_forms.segments
from elicitations as given
left join source_forms using (source_id, elicitation_id)
where given.form is distinct from segmented_form and given.segments = segmented_as;

create temp table isolect_formants as
select
    given.rowid + 1 as number, given.*, who.variety, who.name as participant,
    not list_has_any(
        [digest >> 16],
        list_transform(
            [concat(who.variety, chr(31), who.name), concat(who.variety, chr(31)), concat(chr(31), who.name), chr(31)],
            lambda named: md5_number_lower(
                json_array(named, concept, form, repetition, position, vowel, time, f1, f2)
            ) >> 16
        )
    ) as was_edited
from formant_rows as given
join isolect_participants as who on who.participant_id = loaded_for
where source_id is not null
qualify row_number() over (partition by source_id, digest order by given.rowid) = 1;

insert into source_formants by name
select
    source_id, number as row_id, source_row, variety, participant, concept, form, repetition, position, vowel, time,
    f0, case when not was_edited then f1 end as f1, case when not was_edited then f2 end as f2, f3,
    glide_f1, glide_f2, glide_f3, map_entries(extra) as extra, false as is_gone
from isolect_formants
order by number;

insert into format_1_rows by name
select loaded.source_id, loaded.digest, coalesce(coding_digest, rest_digest) as coding_digest, extra_digest,
    coalesce(elicitation_id, number) as row_id
from loaded_rows as loaded
left join isolect_formants as measured on (measured.source_id, measured.digest) = (loaded.source_id, loaded.digest);

insert into source_feature_values by name
select source_id, given.rowid + 1 as row_id, name as variety, feature, feature_group, variant, present, typed,
    false as is_gone
from feature_values as given join isolect_varieties using (variety_id)
where source_id is not null;

insert into source_matrix_values by name
select source_id, given.rowid + 1 as row_id, matrix, speakers.name as speaker, hearers.name as hearer, value,
    false as is_gone
from matrix_values as given
join isolect_varieties as speakers on speakers.variety_id = speaker_id
join isolect_varieties as hearers on hearers.variety_id = hearer_id
where source_id is not null;

insert into source_shapes by name
select source_id, rowid + 1 as row_id, name, kind, rings, false as is_gone from map_shapes where source_id is not null;

insert into source_utterances by name
select source_id, rowid + 1 as row_id, participant, audio, path, start, "end", transcript, false as is_gone
from utterances where source_id is not null;

insert into source_pronunciations by name
select source_id, rowid + 1 as row_id, word, variant, phones, false as is_gone from pronunciations
where source_id is not null;

insert into source_shown_forms by name
select source_id, given.rowid + 1 as row_id, who.variety, who.name as participant, what.name as concept, form,
    false as is_gone
from shown_forms as given
join isolect_participants as who using (participant_id)
left join isolect_concepts as what using (concept_id)
where source_id is not null;

-- The names. Which file gave which details shows in the checksums, tried with and without each detail.
create temp table isolect_choices as
from (values (true), (false)) as a (with_place), (values (true), (false)) as b (with_extra),
(values (true), (false)) as c (with_other);

create temp table isolect_described as
with tried as (
    select
        'variety' as role, variety_id as number, with_place, with_extra, with_other,
        concat_ws(
            chr(31), 'variety', unnest([name, name_now]), case when with_place then latitude end,
            case when with_place then longitude end,
            case when with_other then island end, case when with_extra then nullif(map_entries(extra), []) end
        ) as text
    from varieties join isolect_varieties using (variety_id), isolect_choices
    union all
    select
        'participant', participant_id, with_place, with_extra, with_other,
        concat_ws(
            chr(31), 'participant', unnest([variety, variety_now]), name, case when with_place then latitude end,
            case when with_place then longitude end, case when with_extra then nullif(map_entries(extra), []) end
        )
    from participants join isolect_participants using (participant_id), isolect_choices
    union all
    select
        'concept', concept_id, with_place, with_extra, with_other,
        concat_ws(
            chr(31), 'concept', name, case when with_other then context end,
            case when with_extra then nullif(map_entries(extra), []) end
        )
    from concepts join isolect_concepts using (concept_id), isolect_choices
)
select role, source_id, number, bool_or(with_place) as with_place, bool_or(with_extra) as with_extra,
    bool_or(with_other) as with_other
from tried
join loaded_rows on digest = md5_number_lower(text)
group by role, source_id, number;

-- Coordinates that their file's checksum does not vouch for may have been edited, and so count as edits.
insert into source_participants by name
with used as (
    select source_id, participant_id from isolect_forms
    union select source_id, loaded_for from isolect_formants
    union select source_id, participant_id from shown_forms where source_id is not null
    union select source_id, number from isolect_described where role = 'participant'
    union select placed_by, participant_id from participants where placed_by is not null
)
select
    used.source_id, participant_id, variety, name as participant, false as is_gone,
    case when with_place and placed_by = used.source_id then latitude end as latitude,
    case when with_place and placed_by = used.source_id then longitude end as longitude,
    case when with_extra then nullif(map_entries(extra), []) end as extra
from used
join isolect_participants using (participant_id)
left join participants using (participant_id)
left join isolect_described as described
    on (role, described.source_id, number) = ('participant', used.source_id, participant_id)
qualify row_number() over (partition by used.source_id, variety, name order by participant_id) = 1
order by used.source_id, participant_id;

insert into source_varieties by name
with used as (
    select source_id, variety, 'data' as standing from source_forms
    union select source_id, variety, 'data' from source_formants
    union select source_id, variety, 'data' from source_feature_values
    union select source_id, variety, 'list' from source_participants
    union select source_id, name, 'list'
        from isolect_described join isolect_varieties on role = 'variety' and number = variety_id
    union select placed_by, name, 'list' from varieties join isolect_varieties using (variety_id)
        where placed_by is not null
    union select source_id, unnest([speaker, hearer]), 'mention' from source_matrix_values
)
select
    used.source_id, variety_id, used.variety, standing, false as is_gone,
    case when with_place and placed_by = used.source_id then latitude end as latitude,
    case when with_place and placed_by = used.source_id then longitude end as longitude,
    case when with_other then island end as island,
    case when with_extra then nullif(map_entries(extra), []) end as extra
from used
left join isolect_varieties on name = used.variety
left join varieties using (variety_id)
left join isolect_described as described
    on (role, described.source_id, number) = ('variety', used.source_id, variety_id)
qualify row_number() over (partition by used.source_id, used.variety order by standing, variety_id) = 1
order by used.source_id, variety_id;

insert into source_concepts by name
with used as (
    select source_id, concept, 'data' as standing from source_forms
    union select source_id, name, 'list'
        from isolect_described join isolect_concepts on role = 'concept' and number = concept_id
    union select source_id, concept, 'mention' from source_shown_forms where concept is not null
)
select
    used.source_id, concept_id, used.concept, standing, false as is_gone,
    case when with_other then context end as context,
    case when with_extra then nullif(map_entries(extra), []) end as extra
from used
join isolect_concepts on name = used.concept
left join concepts using (concept_id)
left join isolect_described as described
    on (role, described.source_id, number) = ('concept', used.source_id, concept_id)
qualify row_number() over (partition by used.source_id, used.concept order by standing, concept_id) = 1
order by used.source_id, concept_id;

insert into source_recordings by name
select source_id, recording_id, recordings.audio, path, false as is_gone
from (select distinct source_id, recording_id from isolect_forms)
join recordings using (recording_id)
qualify row_number() over (partition by source_id, audio order by recording_id) = 1;

-- A review named the file's sets by their labels. The forms that have those labels now tie the two together.
create temp table isolect_judged as
select
    who.variety, what.name as concept, coalesce(segmented_as, segmented_form, script) as word,
    nullif(list_sort(list_distinct(flatten(list(cognate_sets)))), []) as in_file,
    list(elicitation_id order by elicitation_id) as ids
from elicitations
join isolect_participants as who using (participant_id)
join isolect_concepts as what using (concept_id)
where what.name in (select concept from reviewed_cognates) and word is not null
group by all;

create temp table isolect_reviews as
select
    variety, concept, word, loan, ids as elicitation_ids, coalesce(cognate_sets, in_file) as cognate_sets,
    cognate_sets is null and in_file is not null as as_in_file
from (select variety, concept, word, cognate_sets, loan from reviewed_cognates)
full join isolect_judged using (variety, concept, word)
where coalesce(cognate_sets, in_file) is not null or loan is not null;

insert into built_tables (table_name, last_id)
select 'elicitations', coalesce(max(elicitation_id), 0) from loaded_rows
union all select 'varieties', coalesce(max(variety_id), 0) from isolect_varieties
union all select 'participants', coalesce(max(participant_id), 0) from isolect_participants
union all select 'concepts', coalesce(max(concept_id), 0) from isolect_concepts;

insert into study_info values (
    'built_in_measures',
    'acoustic acoustic_default almeida_braun cognate conditional_entropy feature_frequency feature_table features '
    || 'features_default features_pairwise gabmap_plain gabmap_tokenised heeringa lexical phone_frequency pmi '
    || 'pronunciation surprisal word_feature_frequency word_phone_frequency'
);

alter table elicitations drop column segmented_form;
alter table elicitations drop column segmented_as;
alter table formant_rows drop column digest;
alter table formant_rows drop column loaded_for;
alter table formant_rows drop column rest_digest;
drop table loaded_rows;

update feature_values set row_id = rowid + 1;
update formant_rows set row_id = rowid + 1;
update map_shapes set row_id = rowid + 1;
update matrix_values set row_id = rowid + 1;
update pronunciations set row_id = rowid + 1;
update shown_forms set row_id = rowid + 1;
update utterances set row_id = rowid + 1;

delete from reviewed_cognates;
insert into reviewed_cognates by name from isolect_reviews;

insert into runs (run_id, measure, level, kind, settings, seed, isolect_version)
select run_id, 'cognates', 'variety', 'cognates', 'threshold=' || threshold, seed, '0.1.0' from isolect_detection;
insert into isolect_fresh_runs select run_id from isolect_detection where not is_outdated;

-- One run held all the statistics of a measure. It keeps the clusters, and each of the others gets a run of its own.
create temp table isolect_statistics as
select
    run_id as old_id, name, (select max(run_id) from runs) + row_number() over (order by run_id, name) as new_id
from runs, unnest(['reliability', 'scaling', 'information', 'rankings', 'validation']) as names (name)
where kind = 'statistics'
    and (name <> 'validation' or level = 'variety')
    and (name <> 'information' or starts_with(settings, 'method=cosine'));

insert into runs by name
select runs.* replace (new_id as run_id, name as statistic) from runs join isolect_statistics on old_id = run_id;
update runs set statistic = 'clusters' where kind = 'statistics' and statistic is null;
insert into isolect_fresh_runs select new_id from isolect_statistics where old_id in (from isolect_fresh_runs);

update stat_reliability set run_id = new_id from isolect_statistics where run_id = old_id and name = 'reliability';
update stat_scaling set run_id = new_id from isolect_statistics where run_id = old_id and name = 'scaling';
update stat_features set run_id = new_id from isolect_statistics where run_id = old_id and name = 'information';
update stat_information set run_id = new_id from isolect_statistics where run_id = old_id and name = 'information';
update stat_rankings set run_id = new_id from isolect_statistics where run_id = old_id and name = 'rankings';
update stat_convergence set run_id = new_id from isolect_statistics where run_id = old_id and name = 'rankings';
update stat_validation set run_id = new_id from isolect_statistics where run_id = old_id and name = 'validation';
update stat_notes set run_id = new_id from isolect_statistics where run_id = old_id and name = topic;
drop table temp.isolect_statistics;
