-- The running sums of every run, by direction. One row per run, speaker and hearer.
-- In one concept, n is the total weight of the speaker's words and s their weighted sum of distances.
create or replace view running_sums as
select
    run_id,
    a_id as speaker_id,
    b_id as hearer_id,
    concepts_ab as concepts,  -- Number of concepts that count.
    n_ab as n,  -- Sum of n over concepts.
    s_ab as s,  -- Sum of s over concepts.
    ss_ab as ss,  -- Sum of s·s over concepts.
    sn_ab as sn,  -- Sum of s·n over concepts.
    nn_ab as nn,  -- Sum of n·n over concepts.
    coalesce(words_ab, n_ab) as words,  -- Number of words that count.
    word_ss_ab as word_ss,  -- As ss, with s and n taken word by word.
    coalesce(word_sn_ab, s_ab) as word_sn,  -- As sn, word by word.
    coalesce(word_nn_ab, n_ab) as word_nn  -- As nn, word by word.
from pair_sums
union all
select
    run_id, b_id, a_id, concepts_ba, n_ba, s_ba, ss_ba, sn_ba, nn_ba,
    coalesce(words_ba, n_ba), word_ss_ba, coalesce(word_sn_ba, s_ba), coalesce(word_nn_ba, n_ba)
from pair_sums
union all
select run_id, a_id, b_id, n, n, s, ss, s, n, n, ss, s, n
from single_form_sums
union all
select run_id, b_id, a_id, n, n, s, ss, s, n, n, ss, s, n
from single_form_sums;
