-- Running sums over concepts, from which means, intervals and paired tests follow. One row per unordered pair.
-- In one concept and direction, n is the total weight of the words and s their weighted sum of distances.
create table pair_sums (
    run_id integer not null,
    a_id integer not null,
    b_id integer not null,
    concepts_either double not null,  -- Concepts that count in at least one direction.
    concepts_ab double not null,  -- Concepts that count from a to b.
    n_ab double not null,  -- Sum of n from a to b.
    s_ab double not null,  -- Sum of s from a to b.
    ss_ab double not null,  -- Sum of s·s from a to b.
    sn_ab double not null,  -- Sum of s·n from a to b.
    nn_ab double not null,  -- Sum of n·n from a to b.
    word_ss_ab double not null,  -- As ss_ab, with s and n taken word by word.
    concepts_ba double not null,  -- Concepts that count from b to a.
    n_ba double not null,  -- Sum of n from b to a.
    s_ba double not null,  -- Sum of s from b to a.
    ss_ba double not null,  -- Sum of s·s from b to a.
    sn_ba double not null,  -- Sum of s·n from b to a.
    nn_ba double not null,  -- Sum of n·n from b to a.
    word_ss_ba double not null,  -- As ss_ba, with s and n taken word by word.
    s_ab_s_ba double not null,  -- Sum of s from a to b times s from b to a.
    s_ab_n_ba double not null,  -- Sum of s from a to b times n from b to a.
    n_ab_s_ba double not null,  -- Sum of n from a to b times s from b to a.
    n_ab_n_ba double not null,  -- Sum of n from a to b times n from b to a.
    balanced_gap double,  -- The gap to expect with both sides cut to the same number of forms per concept.
    balanced_variance double,  -- Its squared standard error.
    n_balanced double not null,  -- Concepts with two or more forms on both sides.
    first_round_gap double,  -- The gap among first-round responses, where later rounds are recorded.
    words_ab double,  -- Words that count from a to b; NULL if each weighs 1.
    word_sn_ab double,  -- As sn_ab, word by word; NULL if each weighs 1.
    word_nn_ab double,  -- As nn_ab, word by word; NULL if each weighs 1.
    words_ba double,  -- Words that count from b to a; NULL if each weighs 1.
    word_sn_ba double,  -- As sn_ba, word by word; NULL if each weighs 1.
    word_nn_ba double  -- As nn_ba, word by word; NULL if each weighs 1.
);
