-- Every vowel as it was measured, here or elsewhere; vowel_tokens adds what cleaning makes of it. One row per token.
-- A formant table's row belongs to a word of the list if it fits just one vowel of the participant's forms for its
-- concept.
create or replace view raw_vowels as
with list_vowels as (
    select participant_id, concept, coalesce(name_in_file, concept) as typed, form, segments, position, segment,
        count(*) over (partition by elicitation_id) as n_vowels
    from (
        select
            *,
            unnest(string_split(segments, ' ')) as segment,
            generate_subscripts(string_split(segments, ' '), 1) as position
        from elicitations
        semi join formant_rows using (participant_id)
    )
    join concepts using (concept_id)
    semi join (from phonemes where kind = 'vowel') using (segment)
),
links as (
    select
        given.rowid as place,
        min(word.concept) as concept,
        min(segments) as segments,
        min(word.position) as position
    from formant_rows as given
    join list_vowels as word
        on word.participant_id = given.participant_id and lower(given.concept) = lower(word.typed)
    -- FAVE writes words in capitals, so case counts only where some concept is spelled just so.
    where (given.concept = word.typed or given.concept not in (select coalesce(name_in_file, concept) from concepts))
        and (given.form is null or given.form = word.form)
        and coalesce(given.position = word.position, given.vowel = segment or n_vowels = 1)
    group by place
    having count(distinct (segments, word.position)) = 1
),
tokens as (
    select
        participant_id, concept, form, segments, repetition, audio, formant_tokens.*,
        coalesce(problem <> 'clipped', false) as unheard, concat(audio, ' ', start, ' ', repetition) as tiebreak
    from formant_tokens
    join recorded_words using (elicitation_id)
    where is_measured
    union all by name
    select
        given.* exclude (source_id, concept, position, row_id),
        coalesce(links.concept, given.concept) as concept, segments,
        coalesce(links.position, given.position) as position, vowel as category, 'table' as origin, false as unheard,
        concat(repetition, ' ', time, ' ', f1, ' ', f2) as tiebreak
    from formant_rows as given
    left join links on links.place = given.rowid
)
select
    participant_id, variety, participant, concept, form, repetition, audio, position, vowel, category,
    time, f0, f1, f2, f3, glide_f1, glide_f2, glide_f3, track, origin, extra, elicitation_id, source_row,
    segments,  -- The segments of its word, separated by spaces; NULL if it belongs to no word of the list.
    case
        when unheard then 'unusable' when clipped then 'clipped' when f1 is null or f2 is null then 'failed'
    end as fault,  -- Why it has no usable F1 and F2.
    tiebreak  -- An order among repetitions that the order of loading cannot change.
from tokens
join participant_names using (participant_id)
where require_measured();
