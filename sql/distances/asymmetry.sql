-- Whether a is easier for b than b is for a. One row per measure, level and pair, with a < b.
-- A hearer with more forms is easier to match, so read gap beside the list sizes and balanced_gap: a gap that goes
-- under balancing is due to synonym counts, real or elicited.
create or replace view asymmetry as
-- Pairs are stored in the order of their ids and shown in that of their names; turn is -1 where the two differ.
with named as (
    select
        gaps.*, side_a.measure, side_a.level,
        least(side_a.lect, side_b.lect) as a, greatest(side_a.lect, side_b.lect) as b,
        case when side_a.lect < side_b.lect then 1 else -1 end as turn,
        case when side_a.lect < side_b.lect then mean_ab else mean_ba end as a_to_b,
        case when side_a.lect < side_b.lect then mean_ba else mean_ab end as b_to_a,
        t_critical(concepts_either - 1) as t
    from paired_directions() as gaps
    join fresh_run_lects as side_a on side_a.run_id = gaps.run_id and side_a.lect_id = a_id
    join run_lects as side_b on side_b.run_id = gaps.run_id and side_b.lect_id = b_id
),
tested as (
    select
        *,
        gap_of(a_to_b, b_to_a) as gap,
        p_value_of(gap_of(a_to_b, b_to_a), variance, concepts_either - 1) as p_value
    from named
),
-- The first step of Benjamini-Hochberg: each p-value times the number of tests, over its rank.
ranked as (
    select
        *,
        p_value * count(p_value) over (partition by measure, level)
            / count(p_value) over (partition by measure, level order by p_value) as scaled_p
    from tested
)
-- Adding 0 turns -0 into 0.
select
    ranked.measure,
    ranked.level,
    a,  -- The first of the two varieties or participants, by name.
    b,  -- The second of the two.
    gap,  -- The mean from speaker a to hearer b, less that from b to a. Below 0, b understands a better than a does b.
    gap - t * sqrt(variance) as ci_low,  -- Lower bound of the gap's 95% interval, paired by concept.
    gap + t * sqrt(variance) as ci_high,  -- Upper bound of the gap's 95% interval.
    p_value,  -- Two-sided, paired by concept; 1 if no concept differs by direction.
    case when p_value is not null then
        min(scaled_p) over (partition by ranked.measure, ranked.level order by p_value desc)
    end as p_adjusted,  -- Adjusted for all the pairs of this measure and level (Benjamini-Hochberg).
    turn * balanced_gap + 0 as balanced_gap,  -- The gap to expect if, per concept, both sides were cut at random to the smaller number of forms.
    turn * balanced_gap - t * sqrt(balanced_variance) + 0 as balanced_ci_low,  -- Lower bound of its 95% interval.
    turn * balanced_gap + t * sqrt(balanced_variance) + 0 as balanced_ci_high,  -- Upper bound of its 95% interval.
    n_balanced::bigint as n_balanced,  -- Concepts with two or more forms on both sides: under symmetric costs, only they can add to balanced_gap.
    a_to_b,  -- The mean from speaker a to hearer b.
    b_to_a,  -- The mean from speaker b to hearer a.
    concepts_either::bigint as n_concepts,  -- Concepts that count in either direction.
    of_a.forms_per_concept as a_forms_per_concept,  -- Size of a's list, as the measure sees it.
    of_b.forms_per_concept as b_forms_per_concept,  -- Size of b's list.
    turn * first_round_gap + 0 as first_round_gap,  -- The gap among first-round responses, where later rounds are recorded.
    case
        when gap is null then 'the two have nothing to compare in both directions'
        when variance is null then 'only one concept is shared'
        when p_value is null then 'every concept has the same gap, so there is no variance to test by'
    end as note
from ranked
join measure_list_sizes as of_a on of_a.measure = ranked.measure and of_a.level = ranked.level and of_a.lect = a
join measure_list_sizes as of_b on of_b.measure = ranked.measure and of_b.level = ranked.level and of_b.lect = b;
