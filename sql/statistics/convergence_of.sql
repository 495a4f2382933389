-- Each mean as randomly ordered concepts are added one by one (Abunasser 2015, Figure 4.2), in 100 orders.
-- `observations` has role, lect_id, item, s and n.
create or replace macro convergence_of(observations, seed) as table
with orders as (
    select item, shuffle, md5_number_lower(concat_ws(' ', seed, shuffle, item)) as place
    from (select distinct item from query_table(observations)), range(100) as shuffles (shuffle)
),
running as (
    select
        role, lect_id, shuffle, row_number() over so_far as n_concepts,
        round(sum(s) over so_far / sum(n) over so_far, 12) as mean
    from query_table(observations)
    join orders using (item)
    window so_far as (partition by role, lect_id, shuffle order by place rows unbounded preceding)
)
select
    role, lect_id, n_concepts, arg_min(running.mean, shuffle) as mean,
    quantile_cont(running.mean, 0.025) as band_low, quantile_cont(running.mean, 0.975) as band_high
from running
group by role, lect_id, n_concepts;
