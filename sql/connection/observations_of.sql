-- What each concept adds to the means between a reference and others: its weighted sum s and its weight n.
-- The reference is taken both as speaker and as hearer. An empty list of names means all the others.
create or replace temp macro observations_of(measure_name, reference_name, other_names) as table
select unnest(
    isolect_observations(measure_name::varchar, reference_name::varchar, other_names::varchar[]), max_depth := 2
);
