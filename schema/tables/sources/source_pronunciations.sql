-- The entries of each dictionary. One row per source and pronunciation. Its columns are as in pronunciations.
create table source_pronunciations (
    source_id integer not null,
    row_id bigint not null,
    word varchar not null,
    variant integer not null,
    phones varchar not null,
    is_gone boolean not null
);
