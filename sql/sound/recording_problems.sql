-- The recordings in which words could not be measured, or not well. One row per sound file and problem.
create or replace view recording_problems as
select
    audio,
    problem,
    min(detail) as detail,
    count(*) as n_words,  -- Number of words that it affects.
    list(distinct concept order by concept) as concepts  -- Their concepts.
from recorded_words
where is_measured and problem is not null
group by recording_id, audio, problem;
