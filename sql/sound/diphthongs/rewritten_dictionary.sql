-- The pronouncing dictionary with the chosen replacements. One row per different pronunciation.
-- A diphthong's stress goes to the first phone that replaces it.
create or replace view rewritten_dictionary as
with parts as (
    select
        rowid as entry, word, variant, unnest(string_split(phones, ' ')) as phone,
        generate_subscripts(string_split(phones, ' '), 1) as place
    from pronunciations
),
rewritten as (
    select word, variant, string_agg(coalesce(
        -- The first phone, with the IPA's stress mark before it or ARPAbet's digit after it.
        regexp_extract(phone, '^[ˈˌ]') || split_part(replacement, ' ', 1) || regexp_extract(phone, '[012]$')
            -- The other phones. Where stress is a digit, their vowels get a 0.
            || regexp_replace(
                regexp_extract(replacement, ' .*'),
                '([AEIOU][A-Z])',
                case when regexp_matches(phone, '[012]$') then '\10' else '\1' end,
                'g'
            ),
        phone
    ), ' ' order by place) as phones
    from parts
    left join diphthong_replacements on diphthong = regexp_replace(phone, '^[ˈˌ]|[012]$', '', 'g')
    group by entry, word, variant
)
select
    word,  -- The word as it is spelled.
    row_number() over (partition by word order by min(variant), phones) as variant,  -- Number of the pronunciation, from 1.
    phones  -- Its phones, separated by spaces.
from rewritten
group by word, phones
order by word, variant;
