-- Is x or y closer to the reference? One row with it as speaker, one with it as hearer. Below 0, x is closer.
-- Gaps in one list may make all the difference, so the test is repeated on the concepts that count for both.
create or replace temp macro closer(measure_name, reference_name, x_name, y_name) as table
with asked as (
    select measure_name as asked_measure, reference_name as asked_reference, x_name as asked_x, y_name as asked_y
),
observed as materialized (
    from observations_of(measure_name, reference_name, [x_name, y_name])
),
-- Both roles get a row, even where x or y shares nothing with the reference.
wanted as (
    select role, max(lect_id) filter (lect = asked_x) as x_id, max(lect_id) filter (lect = asked_y) as y_id
    from (select unnest(['speaker', 'hearer']) as role) cross join asked left join observed using (role)
    group by role
),
for_both as (
    from observed qualify count(*) over (partition by role, item) = 2
),
repeated as (
    select role, n_concepts as n_common, difference as common_difference, p_value as common_p_value
    from paired_tests('for_both', 'wanted')
)
select
    asked_measure as measure, asked_reference as reference, role, asked_x as x, asked_y as y,
    x_mean, y_mean, difference, ci_low, ci_high, p_value, n_concepts,
    coalesce(n_common, 0) as n_common, common_difference, common_p_value,
    case
        when difference is null then 'one of the two shares nothing with the reference'
        when p_value is null then 'too few concepts, or no variance to test by'
        when p_value < 0.05 and not coalesce(common_p_value < 0.05 and common_difference * difference > 0, false)
            then 'not significant on the concepts that count for both: it may be due to which concepts each has'
    end as note
from wanted
cross join asked
left join paired_tests('observed', 'wanted') using (role)
left join repeated using (role)
order by role desc;
