-- What each run would be computed from now. One row per measure and kind of run.
create or replace view run_inputs as
with further as (
    select
        (select concat_ws(', ', 'reference_id=' || reference_id, 'resamples=' || resamples, 'permutations=' || permutations)
            from statistics_settings limit 1) as choices,
        (select sum(hash(matrix, speaker_id, hearer_id, value)) from matrix_values) as matrices,
        (select sum(hash(variety_id, latitude, longitude)) from varieties) as places
)
select
    measure,
    kind,  -- measure, or the statistics that rest on it.
    case kind when 'measure' then settings else concat_ws(', ', settings, choices) end as settings,
    word_list,
    case kind when 'measure' then fingerprint else md5(concat_ws('|', fingerprint, choices, matrices, places)) end as fingerprint
from measure_inputs, further, (values ('measure'), ('statistics')) as kinds (kind);
