-- The cells of each feature table. One row per source and cell. Its columns are as in feature_values.
create table source_feature_values (
    source_id integer not null,
    row_id bigint not null,
    variety varchar not null,
    feature varchar not null,
    feature_group varchar,
    variant varchar,
    present boolean,
    typed varchar,
    is_gone boolean not null
);
