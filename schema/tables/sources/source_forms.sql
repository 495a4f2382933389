-- The responses as each file gives them. One row per source and response. Its columns are as in elicitations.
create table source_forms (
    source_id integer not null,
    elicitation_id bigint not null,
    source_row integer,
    source_column integer,
    variety varchar not null,
    participant varchar,
    concept varchar not null,
    form varchar,
    cell varchar,
    note varchar,
    no_word boolean,
    script varchar,
    segments varchar,
    cognate_sets varchar[],
    automatic_sets varchar[],
    loan boolean,
    round integer,
    repetition integer,
    audio varchar,  -- Path of its recording, as typed.
    start double,
    "end" double,
    textgrid varchar,
    extra struct(key varchar, value varchar)[],
    is_gone boolean not null
);
