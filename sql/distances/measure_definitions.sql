-- Each measure's settings in plain words. One row per measure.
create or replace view measure_definitions as
with own_phrases as (
    select measure, list(
        {name: setting, phrase: replace(coalesce(phrases[value], phrases['*'], ''), '{}', value)}
    ) as phrases
    from setting_values()
    group by measure
),
phrases as (
    select
        *,
        measures.rowid as place,
        case context when 'unigram' then 'segment' else context end as unit,
        case costs
            when 'unit' then 'each edit costs 1'
            when 'features' then 'costs come from phonetic features, weighted to separate cognates from other words'
            when 'features_pairwise' then
                'costs come from phonetic features, weighted for each pair to separate its cognates from '
                || 'other words'
            when 'features_default' then 'costs come from phonetic features, all weighted 1'
            when 'almeida_braun' then 'costs are steps on the IPA chart'
            when 'spectral' then 'costs are distances between the Bark spectra of synthesised sounds'
            when 'pmi' then 'costs are learned from the word list by pointwise mutual information'
            when 'gabmap_plain' then 'characters are taken as typed, an indel costs 1 and a substitution 2'
            when 'gabmap_tokenised' then 'tokens and costs are Gabmap''s'
            else 'costs come from the table "' || costs || '"'
        end || case cost_scale when 'logarithmic' then ', on a logarithmic scale' else '' end as cost_phrase,
        case costs when 'unit' then unit else 'feature' end as counted,
        case words when 'cognates' then 'cognate' else 'form' end as candidate
    from measures
    left join measure_methods using (method)
    left join own_phrases using (measure)
)
select
    measure,
    description,
    concat_ws(
        ' ',
        -- The method's wording, with a phrase for each name in braces. A setting that is NULL has none.
        regexp_replace(
            list_reduce(
                [{name: 'unit', phrase: unit}, {name: 'counted', phrase: counted},
                    {name: 'costs', phrase: cost_phrase}] || phrases,
                lambda sentence, filling:
                    {name: '', phrase: replace(sentence.phrase, '{' || filling.name || '}', filling.phrase)},
                {name: '', phrase: wording}
            ).phrase,
            '\{\w+\}', '', 'g'
        ),
        case vowels when 'measured' then
            'Each vowel has the place and constriction that its normalised formants give it, and a word '
            || 'is one participant''s form, averaged over its repetitions.' end,
        case alignment
            when 'linguistic' then 'Vowels align with vowels and consonants with consonants.'
            when 'none' then 'Segments are compared position by position.'
        end,
        case when has_pairing then concat_ws(
            ' ',
            case normalisation
                when 'longer' then 'The total is divided by the length of the longer form.'
                when 'sum' then 'The total is divided by the sum of the two lengths.'
                when 'alignment' then 'The total is divided by the length of the alignment.'
            end,
            case pairing
                when 'nearest' then
                    'Each distinct form of the speaker is matched with the hearer''s nearest '
                    || candidate || '.'
                when 'bilbao' then
                    'The forms of each side are matched with the other''s nearest ' || candidate || ', '
                    || 'and averaged per concept.'
                when 'gabmap' then
                    'The variants of both sides are matched one to one at the least cost, and averaged '
                    || 'per concept.'
            end,
            case when words <> 'all' then 'Only matches between cognates count.' end,
            case averaging when 'ratio_of_sums' then 'Totals and lengths are summed before dividing.' end
        ) end,
        'Forms are first rewritten by the rules "' || rule_set || '".',
        case when without_loans then 'Borrowings are left out.' end,
        case when first_round_only then 'Only the first elicitation round counts.' end
    ) as definition  -- What the settings amount to.
from phrases
order by place;
