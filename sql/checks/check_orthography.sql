-- Responses without any phonetic letter that look like ordinary spelling.
create or replace temp macro check_orthography() as table
with plain as (
    select
        elicitation_id, form, concept,
        avg(has_phonetic_letter(form)::integer) over () as phonetic_overall,
        avg(has_phonetic_letter(form)::integer) over (partition by variety) as phonetic_in_variety,
        count(*) over (partition by variety) as n_forms
    from main.forms
    where segments is not null
        and source not in (select source from main.sources where not regexp_matches(options, '"notation": ?"ipa"'))
    qualify not has_phonetic_letter(form)
)
select
    'forms that look like orthography' as problem,
    elicitation_id,
    case
        when lower(form) = lower(concept) and length(form) > 2 and phonetic_in_variety > 0
            then 'it is the name of the concept'
        when lower(form) in ('same', 'x', 'none', 'no', 'yes') and phonetic_in_variety > 0
            then 'it may be a remark'
        when regexp_matches(form, '^[A-Z]\p{Ll}{2}') then 'it starts with a capital'
        when regexp_matches(form, 'sch|sh|ch|ck|gh|qu[aeio]|ough|tion') then 'it has a digraph such as sh or ck'
        when n_forms >= 20 and phonetic_in_variety < 0.02 and phonetic_overall > 0.3
            then 'unlike the others, this variety uses no phonetic letters'
    end as detail
from plain
where detail is not null;
