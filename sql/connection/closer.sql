-- Is x or y closer to the reference? One row with it as speaker, one with it as hearer. Below 0, x is closer.
create or replace temp macro closer(measure_name, reference_name, x_name, y_name) as table
with observed as materialized (
    from observations_of(measure_name, reference_name, [x_name, y_name])
),
wanted as (
    select role, max(lect_id) filter (lect = x_name) as x_id, max(lect_id) filter (lect = y_name) as y_id
    from (select unnest(['speaker', 'hearer']) as role) left join observed using (role)
    group by role
)
select
    measure_name as measure, reference_name as reference, role, x_name as x, y_name as y,
    x_mean, y_mean, difference, ci_low, ci_high, p_value, n_concepts,
    case
        when difference is null then 'one of the two shares nothing with the reference'
        when p_value is null then 'too few concepts, or no variance to test by'
    end as note
from wanted
left join paired_tests('observed', 'wanted') using (role)
order by role desc;
