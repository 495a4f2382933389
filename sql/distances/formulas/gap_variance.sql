-- The squared standard error of the gap between the two directions of a row of pair_sums, paired over its concepts:
-- K / (K − 1) · Σz², where z = (s₁ − m₁·n₁) / N₁ − (s₂ − m₂·n₂) / N₂, expanded into the running sums.
-- m1 is the mean from a to b, m2 that from b to a, and K the number of concepts.
create or replace macro gap_variance(sums, m1, m2) as
-- A list of one value lets the long expression be named, and so computed once.
list_transform(
    [
        (sums.ss_ab - 2 * m1 * sums.sn_ab + m1 * m1 * sums.nn_ab) / (sums.n_ab * sums.n_ab)
        + (sums.ss_ba - 2 * m2 * sums.sn_ba + m2 * m2 * sums.nn_ba) / (sums.n_ba * sums.n_ba)
        - 2 * (sums.s_ab_s_ba - m2 * sums.s_ab_n_ba - m1 * sums.n_ab_s_ba + m1 * m2 * sums.n_ab_n_ba)
            / (sums.n_ab * sums.n_ba)
    ],
    lambda squares: case
        when sums.concepts_either < 2 or squares is null then null
        when squares <= 1e-13 * (sums.ss_ab + sums.ss_ba) / (sums.n_ab * sums.n_ba) then 0
        else squares * sums.concepts_either / (sums.concepts_either - 1)
    end
)[1];
