-- Responses that resemble no other form of a concept whose forms are mostly alike, or that are far too long for it.
-- Each is compared with the twelve commonest forms of its concept.
create or replace temp macro check_outliers() as table
with words as (
    select concept_id, string_split(segments, ' ') as sounds, segments, count(distinct participant_id) as n
    from main.elicitations
    where segments is not null
    group by concept_id, segments
),
common as (
    from words qualify row_number() over (partition by concept_id order by n desc, md5(segments)) <= 12
),
nearest as (
    select
        concept_id, words.segments, words.n, len(words.sounds) as length,
        min(case when words.n > 1 then 0 when words.segments <> common.segments then
            ipa_levenshtein(words.sounds, common.sounds) / greatest(len(words.sounds), len(common.sounds))
        end) as distance
    from words
    left join (from common) as common using (concept_id)
    group by concept_id, words.segments, words.sounds, words.n
),
judged as (
    select
        *, sum(n) filter (distance <= 0.5) over concept / sum(n) over concept as share_alike,
        sum(n) over concept as n_forms, median(length) over concept as usual_length
    from nearest
    window concept as (partition by concept_id)
)
select
    'outlying forms' as problem,
    elicitation_id,
    case
        when length > 3 * usual_length then 'it is over three times the usual length'
        else 'it resembles none of the usual forms'
    end as detail
from judged
join main.elicitations using (concept_id, segments)
where n_forms >= 4 and n = 1 and ((distance >= 0.8 and share_alike >= 0.75) or length > greatest(3 * usual_length, 9));
