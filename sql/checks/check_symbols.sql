-- Responses with a symbol outside the IPA, or with one that is probably meant for a letter that it resembles.
create or replace temp macro check_symbols() as table
with look_alikes (typed, meant) as (
    values
        ('а', 'a'), ('е', 'e'), ('о', 'o'), ('р', 'p'), ('с', 'c'), ('х', 'x'), ('у', 'y'),
        ('і', 'i'), ('ј', 'j'), ('ѕ', 's'), ('к', 'k'), ('з', 'ɜ'), ('ф', 'ɸ'), ('α', 'ɑ'),
        ('ο', 'o'), ('ι', 'ɪ'), ('υ', 'ʊ'), ('ν', 'v'), ('η', 'ŋ'), ('δ', 'ð'), ('λ', 'ʎ'),
        ('ß', 'β'), ('ı', 'ɪ'), ('I', 'ɪ'), ('ↄ', 'ɔ'), ('∂', 'ə'), ('∫', 'ʃ'), ('đ', 'ð'),
        ('?', 'ʔ'), ('ʾ', 'ʔ'), ('ʿ', 'ʕ'), ('''', 'ʼ or ˈ'), ('’', 'ʼ'), ('·', 'ˑ'),
        ('∼', 'a tilde above the vowel'), ('7', 'ʔ'), ('9', 'ʕ')
),
odd as (
    select segment, meant
    from main.phonemes
    left join look_alikes on typed in (segment[1], strip_accents(segment)[1])
    where kind = 'unknown'
        -- In a study without tone numbers, 7 and 9 stand for letters.
        or (segment in ('7', '9') and not exists (from main.phonemes where segment in ('1', '2', '55')))
)
select distinct
    case when meant is null then 'unknown symbols' else 'look-alike letters' end as problem,
    elicitation_id,
    format('{} (U+{:04X}) ', segment, unicode(segment))
        || coalesce('looks like ' || meant, 'is not IPA, and equals only itself') as detail
from (select elicitation_id, unnest(string_split(segments, ' ')) as segment from main.elicitations)
join odd using (segment)
union all
select 'unknown symbols', elicitation_id, 'its digit is read as a tone, but few forms have one; it may be a footnote'
from main.elicitations
where segments is not null
qualify regexp_matches(segments, '[0-9⁰¹²³⁴-⁹]')
    and avg(regexp_matches(segments, '[0-9⁰¹²³⁴-⁹]')::integer) over () < 0.1;
