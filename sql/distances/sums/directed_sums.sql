-- The running sums of every run by direction, from pair_sums and single_form_sums alike.
-- These are the rows of running_sums, but with stale runs included.
create or replace macro directed_sums() as table
select
    run_id, a_id as speaker_id, b_id as hearer_id, concepts_ab as concepts,
    n_ab as n, s_ab as s, ss_ab as ss, sn_ab as sn, nn_ab as nn,
    coalesce(words_ab, n_ab) as words, word_ss_ab as word_ss,
    coalesce(word_sn_ab, s_ab) as word_sn, coalesce(word_nn_ab, n_ab) as word_nn
from main.pair_sums
union all
select
    run_id, b_id, a_id, concepts_ba, n_ba, s_ba, ss_ba, sn_ba, nn_ba,
    coalesce(words_ba, n_ba), word_ss_ba, coalesce(word_sn_ba, s_ba), coalesce(word_nn_ba, n_ba)
from main.pair_sums
union all
select run_id, a_id, b_id, n, n, s, ss, s, n, n, ss, s, n
from main.single_form_sums
union all
select run_id, b_id, a_id, n, n, s, ss, s, n, n, ss, s, n
from main.single_form_sums;
