-- Responses with the rarer of two spellings of one sound: tʃ beside t͡ʃ, aa beside aː, kːʰ beside kʰː.
create or replace temp macro check_spellings() as table
with words as (
    select ' ' || segments || ' ' as word, count(*) as n
    from main.elicitations
    where segments is not null
    group by segments
),
sounds as (
    select segment, hash(*columns(* exclude (segment))) as sound from main.phonemes where kind <> 'unknown'
),
alternatives as (
    select one.segment, other.segment as other
    from sounds as one
    join sounds as other using (sound)
    where one.segment < other.segment
    union
    -- chr(865) is the tie bar.
    select segment, replace(segment, chr(865), ' ') from sounds where contains(segment, chr(865))
    union
    select segment, segment[:-2] || ' ' || segment[:-2] from sounds where ends_with(segment, 'ː')
),
counted as (
    select
        segment, other, sum(n) filter (contains(word, ' ' || segment || ' ')) as n_segment,
        sum(n) filter (contains(word, ' ' || other || ' ')) as n_other
    from alternatives, words
    group by segment, other
    having n_segment > 0 and n_other > 0
),
rarer as (
    select if(n_segment < n_other, segment, other) as rare, if(n_segment < n_other, other, segment) as usual
    from counted
)
select 'one sound spelled two ways' as problem, elicitation_id,
    format('{} is elsewhere written {}', rare, usual) as detail
from main.elicitations
join rarer on contains(' ' || segments || ' ', ' ' || rare || ' ');
