-- The measured vowels: raw, cleaned, normalised and scaled (Abunasser 2015, 2.8).
-- One row per vowel in a recording or table.
-- The scale puts the least and the greatest of the vowels' means across participants at 0 and 1.
create or replace view vowel_tokens as
with tokens as materialized (
    from clean_vowels
),
voices as (
    select
        participant_id,
        voice_of(clean_f1, case when status = 'kept' then glide_f1 end) as first,
        voice_of(clean_f2, case when status = 'kept' then glide_f2 end) as second
    from tokens
    group by participant_id
),
comparable as materialized (
    select
        tokens.*,
        normalised(normalisation, clean_f1, first, second) as normalised_f1,
        normalised(normalisation, clean_f2, second, first) as normalised_f2
    from tokens
    join voices using (participant_id)
    cross join formant_settings
),
participant_means as (
    select category, favg(normalised_f1) as f1, favg(normalised_f2) as f2
    from comparable
    group by category, participant_id
),
scale as (
    select min(f1) as least_f1, max(f1) as most_f1, min(f2) as least_f2, max(f2) as most_f2
    from (select favg(f1) as f1, favg(f2) as f2 from participant_means group by category)
)
select
    variety, participant, concept, form, repetition, audio, position, vowel, category, time, f0, f1, f2, f3,
    status, clean_f1, clean_f2,
    normalised_f1,  -- The clean F1, normalised as formant_settings says.
    normalised_f2,  -- The clean F2, normalised.
    (normalised_f1 - least_f1) / nullif(most_f1 - least_f1, 0)
        as scaled_f1,  -- F1′: 0 is the closest vowel's mean, and 1 the most open's.
    (normalised_f2 - least_f2) / nullif(most_f2 - least_f2, 0)
        as scaled_f2,  -- F2′: 0 is the backmost vowel's mean, and 1 the frontmost's.
    track, origin, glide_f1, glide_f2, glide_f3, segments, extra, participant_id, elicitation_id, source_row
from comparable
cross join scale;
