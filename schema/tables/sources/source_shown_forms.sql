-- The forms that each session showed. One row per source and form. Its columns are as in shown_forms.
create table source_shown_forms (
    source_id integer not null,
    row_id bigint not null,
    variety varchar not null,
    participant varchar,
    concept varchar,
    form varchar,
    is_gone boolean not null
);
