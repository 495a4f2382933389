-- What the phone classifiers and the diphthong trials would be computed from now. One row per kind of run.
create or replace view sound_inputs as
select
    'phones' as kind,  -- phones or diphthongs.
    md5(concat_ws(
        '|',
        (select sum(hash(elicitation_id, participant_id, recording_id, segments)) from elicitations where recording_id is not null),
        (select sum(hash(elicitation_id, inputs, stamp)) from measured_words),
        (select sum(hash(*columns(*))) from segment_times)
    )) as fingerprint
union all
select 'diphthongs', md5(concat_ws(
    '|',
    (select sum(hash(participant, audio, start, "end", transcript)) from utterances),
    (select sum(hash(word, variant, phones)) from pronunciations)
));
