-- The dialects, languages or sites that are compared. One row per variety.
create table varieties (
    variety_id integer primary key,  -- Number of the variety.
    variety varchar not null unique,
    latitude double,
    longitude double,
    placed_by integer,
    island boolean,  -- Whether it is a dialect island, which the colour map does not blend into its surroundings.
    extra map(varchar, varchar),
    name_in_file varchar
);
