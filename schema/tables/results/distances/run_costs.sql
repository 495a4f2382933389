-- The costs that a run used; read them through segment_costs. One row per run and edit that it allows.
create table run_costs (
    run_id integer not null,
    a varchar,
    b varchar,
    cost double not null
);
