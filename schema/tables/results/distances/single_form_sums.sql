-- Running sums of a run in which every concept gives one distance, the same in both directions.
-- One row per unordered pair. It stands in for pair_sums at a tenth of the size; read both through running_sums.
create table single_form_sums (
    run_id integer not null,
    a_id integer not null,
    b_id integer not null,
    n double not null,  -- Number of concepts that count.
    s double not null,  -- Sum of their distances.
    ss double not null  -- Sum of their squared distances.
);
