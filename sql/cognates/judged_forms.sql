-- Each variety's different forms, with the cognate judgement that counts. One row per variety, concept and form.
-- Repeats of a form pool the sets that experts gave them.
create or replace view judged_forms as
select
    variety,
    concept,
    min(coalesce(form, script, segments)) as form,  -- The word as it was typed; failing that, its script or segments.
    min(segments) as segments,  -- The segments, separated by spaces.
    coalesce(
        list_sort(list_distinct(flatten(list(cognate_sets) filter (judged_by <> 'automatic')))), min(cognate_sets)
    ) as cognate_sets,
    max(judged_by) as judged_by,
    bool_or(loan) as loan,
    -- Studies and review sheets store this key, so its value must never change.
    'k' || left(md5(concat_ws(
        chr(31), coalesce(min(varieties.name_in_file), variety), coalesce(min(concepts.name_in_file), concept), word
    )), 15) as isolect_key,  -- What a review sheet knows the form by.
    word,
    variety_id,
    concept_id,
    min(elicitation_id) as elicitation_id
from (select *, coalesce(segments, form, script) as word from judgements)
join (select participant_id, variety_id from participants) using (participant_id)
join varieties using (variety_id)
join concepts using (concept_id)
where word is not null and require_fresh('cognates')
group by variety_id, variety, concept_id, concept, word;
