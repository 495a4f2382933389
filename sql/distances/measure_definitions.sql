-- Each measure's settings in plain words. One row per measure.
create or replace view measure_definitions as
with phrases as (
    select
        *,
        rowid as place,
        case context when 'unigram' then 'segment' else context end as unit,
        case costs
            when 'unit' then 'each edit costs 1'
            when 'features' then 'costs come from phonetic features, weighted to separate cognates from other words'
            when 'features_pairwise' then 'costs come from phonetic features, weighted for each pair to separate its cognates from other words'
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
)
select
    measure,
    description,
    concat_ws(
        ' ',
        case method
            when 'cognate' then 'Per concept, the share of the speaker''s responses that have no cognate among the hearer''s forms.'
            when 'cosine' then 'One less the cosine between two varieties'' '
                || case variants when 'table' then 'variants' else replace(variants, '_', ' ') end
                || ', over the features known for both' || coalesce(' in the group "' || feature_group || '"', '') || '.'
            when 'levenshtein' then 'Two forms are compared by their cheapest edits of ' || unit || 's; ' || cost_phrase || '.'
            when 'surprisal' then 'Two forms are compared by the surprisal, in bits, of each segment of the hearer''s given the aligned segment of the speaker''s, with smoothing '
                || smoothing || case when leave_out then ' and the concept itself left out' else '' end || '. In aligning, ' || cost_phrase || '.'
            when 'word_frequency' then 'Two forms are compared by the summed differences in how often each ' || counted || ' occurs in them.'
            when 'list_frequency' then 'The summed differences in the relative frequency of each ' || counted || ', over the concepts that both have answered.'
        end,
        case vowels when 'measured' then 'Each vowel has the place and constriction that its normalised formants give it, and a word is one participant''s form, averaged over its repetitions.' end,
        case alignment
            when 'linguistic' then 'Vowels align with vowels and consonants with consonants.'
            when 'none' then 'Segments are compared position by position.'
        end,
        case when method not in ('cognate', 'list_frequency', 'cosine') then concat_ws(
            ' ',
            case normalisation
                when 'longer' then 'The total is divided by the length of the longer form.'
                when 'sum' then 'The total is divided by the sum of the two lengths.'
                when 'alignment' then 'The total is divided by the length of the alignment.'
            end,
            case pairing
                when 'nearest' then 'Each distinct form of the speaker is matched with the hearer''s nearest ' || candidate || '.'
                when 'bilbao' then 'The forms of each side are matched with the other''s nearest ' || candidate || ', and averaged per concept.'
                when 'gabmap' then 'The variants of both sides are matched one to one at the least cost, and averaged per concept.'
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
