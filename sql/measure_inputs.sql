-- What each measure would be computed from now. One row per measure.
-- Names are no input: results hold numbers of varieties and concepts, so renaming outdates nothing.
create or replace view measure_inputs as
with word_list as (
    select
        sum(hash(elicitation_id, participant_id, concept_id, round, form, script, segments)) as forms,
        sum(hash(elicitation_id, cognate_sets)) as judgements
    from elicitations
),
frame as (
    select
        (select sum(hash(participant_id, variety_id)) from participants) as participants,
        (select sum(hash(variety_id)) from varieties) as varieties,
        (select sum(hash(concept_id)) from concepts) as concepts
),
settings as (
    select
        *,
        concat_ws(
            ', ', 'method=' || method, 'words=' || words, 'pairing=' || pairing,
            'normalisation=' || normalisation, 'averaging=' || averaging,
            'first_round_only=' || first_round_only, 'seed=' || seed
        ) as settings
    from measures
)
select
    measure,
    settings,  -- The settings of the measure, as text.
    md5(concat_ws(
        '|', settings, forms, participants, varieties, concepts,
        case when method = 'cognate' or words <> 'all' then judgements end
    )) as fingerprint  -- Checksum of the settings and of the data that the measure reads.
from settings, word_list, frame;
