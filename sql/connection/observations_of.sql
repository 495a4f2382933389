-- Each concept's sum and weight between a reference and others (all, for an empty list), with it as speaker and as hearer.
create or replace temp macro observations_of(measure_name, reference_name, other_names) as table
select unnest(isolect_observations(measure_name::varchar, reference_name::varchar, other_names::varchar[]), max_depth := 2);
