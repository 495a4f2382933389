-- Find or give the number of each variety, participant and concept, in the temporary tables *_ids.
-- A name matches the row that is called so now or, failing that, was loaded under it.
-- The number of a deleted row is not used again while other rows point to it.
create or replace temp table variety_ids as
with matched as (
    select staged.*, coalesce(
        (select variety_id from varieties where varieties.variety = staged.variety),
        (select min(variety_id) from varieties where name_in_file = staged.variety)
    ) as known_id
    from staged_varieties as staged
)
select *, coalesce(known_id, greatest(
    0, (select max(variety_id) from varieties), (select max(variety_id) from participants),
    (select max(variety_id) from feature_values), (select max(greatest(speaker_id, hearer_id)) from matrix_values)
) + place + 1) as variety_id
from matched;

create or replace temp table participant_ids as
with matched as (
    select staged.*, variety_id, (
        select arg_max(participant_id, known.participant is not distinct from staged.participant)
        from participants as known
        where known.variety_id = variety_ids.variety_id
            and coalesce(staged.participant, '') in (coalesce(known.participant, ''), name_in_file)
    ) as known_id
    from staged_participants as staged
    join variety_ids using (variety)
)
select *, coalesce(known_id, greatest(
    0, (select max(participant_id) from participants), (select max(participant_id) from elicitations),
    (select max(participant_id) from formant_rows)
) + place + 1) as participant_id
from matched;

create or replace temp table concept_ids as
with matched as (
    select staged.*, coalesce(
        (select concept_id from concepts where concepts.concept = staged.concept),
        (select min(concept_id) from concepts where name_in_file = staged.concept)
    ) as known_id
    from staged_concepts as staged
)
select *, coalesce(known_id, greatest(
    0, (select max(concept_id) from concepts), (select max(concept_id) from elicitations),
    (select max(concept_id) from corrected_spans)
) + place + 1) as concept_id
from matched;
