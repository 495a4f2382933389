-- Which segments answer to which, counted on the spot: the rows of sound_correspondences for one speaker and hearer.
create or replace temp macro correspondences(measure_name, speaker_name, hearer_name) as table
with aligned as (
    select measure, level, speaker, hearer, unnest(alignment, max_depth := 2)
    from alignments(measure_name, speaker_name, hearer_name)
)
select measure, level, speaker, hearer, a, b, count(*) as n, count(*) / sum(count(*)) over (partition by a) as share
from aligned
group by measure, level, speaker, hearer, a, b
order by n desc, a, b;
