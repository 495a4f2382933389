-- The varieties as each file names and describes them. One row per source and name. Its columns are as in varieties.
create table source_varieties (
    source_id integer not null,
    variety_id integer,
    variety varchar not null,
    standing varchar not null,  -- data if the file has answers for it; list if it only describes it; mention if it only refers to it.
    latitude double,
    longitude double,
    island boolean,
    extra struct(key varchar, value varchar)[],
    is_gone boolean not null
);
