-- Other sources that have most of this session's words, by the same participant and at the same times.
-- Two cuttings of one word start within a quarter of a second of each other.
with words as (
    select elicitation_id, participant_id, concept_id, start, source,
        source = $source and sheet is not distinct from $log as is_own
    from elicitations
    join sources using (source_id)
    where start is not null
)
select other.source
from words as own
join words as other using (participant_id, concept_id)
where own.is_own and not other.is_own and abs(own.start - other.start) < 0.25
group by other.source
having 2 * count(distinct own.elicitation_id) > (select count(*) from words where is_own);
