-- The participants as each file has them. One row per source, variety and name. Its columns are as in participants.
create table source_participants (
    source_id integer not null,
    participant_id integer,
    variety varchar not null,
    participant varchar,
    latitude double,
    longitude double,
    extra struct(key varchar, value varchar)[],
    is_gone boolean not null
);
