-- Problems of whole varieties and concepts, each with its first response: names, coverage and numbers of synonyms.
create or replace temp macro check_lists() as table
with first_responses as (
    select variety, min(elicitation_id) as elicitation_id from main.forms group by variety
),
names as (
    select variety, regexp_replace(lower(strip_accents(variety)), '[^\pL\pN]', '', 'g') as loose from main.varieties
),
sizes as (
    select
        lect as variety, n_concepts, forms_per_concept, max(n_concepts) over () as most_concepts,
        median(forms_per_concept) over () as usual_forms
    from main.list_sizes
    where level = 'variety' and n_concepts > 0
),
by_variety as (
    select 'near-duplicate variety names' as problem, one.variety,
        format('it is nearly "{}"', other.variety) as detail
    from names as one
    join names as other on one.loose[1] = other.loose[1] and one.variety > other.variety
    where one.loose = other.loose or (
        length(one.loose) > 4 and damerau_levenshtein(one.loose, other.loose) = 1
        and regexp_replace(one.loose, '\D', '', 'g') = regexp_replace(other.loose, '\D', '', 'g')
    )
    union all
    select 'thin coverage', variety,
        format('it has {} concepts, where the fullest list has {}', n_concepts, most_concepts)
    from sizes
    where 2 * n_concepts < most_concepts
    union all
    select 'uneven synonym counts', variety,
        format(
            'it has {:.2f} forms per concept, where the median is {:.2f}; that shifts every asymmetry',
            forms_per_concept, usual_forms
        )
    from sizes
    where abs(ln(forms_per_concept / usual_forms)) > ln(1.2)
)
select problem, elicitation_id, variety, null as concept, detail
from by_variety
left join first_responses using (variety)
union all
select 'thin coverage', min(elicitation_id), null, concept,
    format('only {} of the varieties answered it', count(distinct variety))
from main.forms
group by concept
having count(distinct variety) < greatest(least(2, (select count(*) from sizes)), (select count(*) from sizes) / 4);
