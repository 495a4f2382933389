-- The running sums of every run, by direction. One row per run, speaker and hearer.
-- In one concept, n is the total weight of the speaker's words and s their weighted sum of distances.
create or replace view running_sums as
select
    run_id,
    speaker_id,
    hearer_id,
    concepts,  -- Number of concepts that count.
    n,  -- Sum of n over concepts.
    s,  -- Sum of s over concepts.
    ss,  -- Sum of s·s over concepts.
    sn,  -- Sum of s·n over concepts.
    nn,  -- Sum of n·n over concepts.
    words,  -- Number of words that count.
    word_ss,  -- As ss, with s and n taken word by word.
    word_sn,  -- As sn, word by word.
    word_nn  -- As nn, word by word.
from directed_sums()
semi join fresh_runs using (run_id);
