-- What each measure would be computed from now. One row per measure.
create or replace view measure_inputs as
with settings as (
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
    word_list,
    md5(concat_ws(
        '|', settings, word_list,
        case when method = 'cognate' or words <> 'all' then judgements end
    )) as fingerprint  -- Checksum of the settings and of the data that the measure reads.
from settings, data_fingerprints;
