-- Coasts, borders and rivers from a KML or GeoJSON file, for the maps. One row per polygon or line.
create table map_shapes (
    name varchar,  -- Its name in the file. If every variety has an area of its name, maps colour those.
    kind varchar not null,  -- area or line.
    rings double[][][] not null,  -- Lists of [longitude, latitude]: a line, or an outer ring and its holes.
    source_id integer,
    row_id bigint
);
