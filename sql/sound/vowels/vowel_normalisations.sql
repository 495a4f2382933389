-- Every measured vowel under each normalisation, without any cleaning, as NORM gives them.
-- One row per token and method.
create or replace view vowel_normalisations as
with measured as (
    from raw_vowels where f1 is not null and f2 is not null
),
voices as (
    select participant_id, voice_of(f1, glide_f1) as first, voice_of(f2, glide_f2) as second
    from measured
    group by participant_id
)
select
    method,  -- nearey1, nearey2 or lobanov.
    variety, participant, concept, repetition, audio, position, vowel, f1, f2,
    normalised(method, f1, first, second) as normalised_f1,  -- F1, normalised.
    normalised(method, f2, second, first) as normalised_f2,  -- F2, normalised.
    normalised(method, glide_f1, first, second) as normalised_glide_f1,  -- F1 of the glide, normalised.
    normalised(method, glide_f2, second, first) as normalised_glide_f2,  -- F2 of the glide, normalised.
    elicitation_id, source_row
from measured
join voices using (participant_id)
cross join (values ('nearey1'), ('nearey2'), ('lobanov')) as methods (method);
