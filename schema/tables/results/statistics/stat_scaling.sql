-- Coordinates from multidimensional scaling; read them through mds.
-- One row per run, method, number of dimensions, and variety or participant.
create table stat_scaling (
    run_id integer not null,
    method varchar not null,  -- classical or nonmetric (Kruskal's).
    dimensions integer not null,  -- 2 or 3.
    lect_id integer not null,
    x double not null,  -- First coordinate, along which the varieties or participants differ most.
    y double not null,  -- Second coordinate.
    z double,  -- Third coordinate.
    stress double,  -- Kruskal's stress-1 of the whole configuration: 0 is a perfect rank order.
    r double  -- Correlation of the configuration's distances with the measure's.
);
