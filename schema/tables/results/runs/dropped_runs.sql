-- Analyses whose results a load has dropped; `analyze`, `report` and `export` run them again. One row per analysis.
create table dropped_runs (
    measure varchar not null,
    level varchar not null,
    kind varchar not null  -- measure, or the statistics that rest on it.
);
