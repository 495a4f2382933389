-- The vowels after cleaning (Abunasser 2015, 2.8); vowel_tokens adds normalisation. One row per token.
-- Each of two passes starts from all the usable tokens, and measures distances in Hz from the means of the pass before.
-- Where four standard deviations of the distances are less than their mean, as among a few tokens, none is an outlier.
create or replace view clean_vowels as
with recursive passes as (
    select *, 0 as pass, coalesce(fault, 'kept') as status
    from raw_vowels
    union all
    select * exclude (distance, is_farthest, spread, typical) replace (
        pass + 1 as pass,
        coalesce(
            fault,
            case
                when is_farthest then 'farthest'
                when distance > 4 * spread and 4 * spread > typical then 'outlier'
                else 'kept'
            end
        ) as status
    )
    from (
        -- Third, how widely the vowel's other tokens lie.
        select
            *,
            stddev_samp(distance) filter (not is_farthest) over (partition by participant_id, category) as spread,
            favg(distance) filter (not is_farthest) over (partition by participant_id, category) as typical
        from (
            -- Second, the farthest of three or more repetitions of a word.
            select
                *,
                concept is not null and count(distance) over word >= 3
                    and row_number() over (word order by round(distance, 6) desc nulls last, tiebreak desc) = 1
                    as is_farthest
            from (
                -- First, each token's distance from the mean of its vowel's kept tokens.
                select *, case when fault is null then sqrt(
                    (f1 - favg(f1) filter (status = 'kept') over vowel) ** 2
                    + (f2 - favg(f2) filter (status = 'kept') over vowel) ** 2
                ) end as distance
                from passes
                where pass < 2
                window vowel as (partition by participant_id, category)
            )
            window word as (partition by participant_id, concept, coalesce(segments, form), position, category)
        )
    )
)
select
    * exclude (pass, fault, tiebreak, status),
    status,  -- kept; farthest of three or more repetitions; outlier, failed or clipped, and so given the vowel's mean; or unusable, for its recording.
    case
        when status = 'kept' then f1
        when status not in ('farthest', 'unusable') then favg(f1) filter (status = 'kept') over vowel
    end as clean_f1,  -- F1 in Hz as it counts: as measured, the participant's mean for the vowel, or NULL.
    case
        when status = 'kept' then f2
        when status not in ('farthest', 'unusable') then favg(f2) filter (status = 'kept') over vowel
    end as clean_f2  -- F2 in Hz as it counts.
from passes
where pass = 2
window vowel as (partition by participant_id, category);
