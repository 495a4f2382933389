-- The outlines of each map. One row per source and polygon or line. Its columns are as in map_shapes.
create table source_shapes (
    source_id integer not null,
    row_id bigint not null,
    name varchar,
    kind varchar not null,
    rings double[][][] not null,
    is_gone boolean not null
);
