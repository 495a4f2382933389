-- The review of forms that were removed with their file holds again when they come back.
update reviewed_cognates set variety = back.variety, concept = back.concept, word = back.word
from (select distinct variety, concept, word from form_names) as back
where starts_with(reviewed_cognates.word, 'removed ')
    and reviewed_cognates.word = hidden_name(back.variety || back.concept || back.word);

-- A review stays with its responses when their variety or concept is renamed, or their form is corrected in the study.
create or replace temp table isolect_reviews as
with names as materialized (
    from form_names
),
moved as (
    select
        reviewed.rowid as place, reviewed.variety as old_variety, reviewed.concept as old_concept,
        reviewed.* replace (now.variety as variety, now.concept as concept, now.word as word)
    from (select rowid, *, unnest(elicitation_ids) as elicitation_id from reviewed_cognates) as reviewed
    join names as now using (elicitation_id)
    -- Groups hold within a concept, so a response that went to another one leaves its review behind.
    where now.concept = reviewed.concept or reviewed.concept not in (select concept from names)
),
candidates as (
    -- One whose form is away goes along with the others of its variety and concept.
    select
        rowid as place, true as is_unmoved,
        * replace (
            coalesce(
                (
                    select min(moved.variety) from moved
                    where old_variety = own.variety and old_variety not in (select variety from names)
                ), variety
            ) as variety,
            coalesce((select min(moved.concept) from moved where old_concept = own.concept), concept) as concept
        )
    from reviewed_cognates as own
    where rowid not in (select place from moved)
        or (variety, concept, word) in (select (variety, concept, word) from names)
    union all by name
    select *, false as is_unmoved from moved
)
select variety, concept, word, cognate_sets, loan, as_in_file,
    coalesce(present.elicitation_ids, candidates.elicitation_ids) as elicitation_ids
from candidates
left join (
    select variety, concept, word, list(elicitation_id order by elicitation_id) as elicitation_ids from names
    group by all
) as present using (variety, concept, word)
qualify row_number() over (partition by variety, concept, word order by is_unmoved desc, place) = 1
order by place;

delete from reviewed_cognates;
insert into reviewed_cognates by name from isolect_reviews;
