-- Why a statistic is missing or leaves something out; read it through statistics_notes. One row per run and remark.
create table stat_notes (
    run_id integer not null,
    topic varchar not null,  -- The statistic concerned.
    note varchar not null
);
