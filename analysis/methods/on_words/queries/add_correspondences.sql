insert into run_correspondences
with aligned as (
    select speaker_id, hearer_id, unnest(alignment, max_depth := 2)
    from staged_pairs
)
select $run_id, speaker_id, hearer_id, a, b, count(*)
from aligned
group by speaker_id, hearer_id, a, b;
