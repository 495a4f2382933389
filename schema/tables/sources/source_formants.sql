-- The rows of each formant table. One row per source and measurement. Its columns are as in formant_rows.
create table source_formants (
    source_id integer not null,
    row_id bigint not null,
    source_row integer,
    variety varchar not null,
    participant varchar,
    concept varchar,
    form varchar,
    repetition integer,
    position integer,
    vowel varchar not null,
    time double,
    f0 double,
    f1 double,
    f2 double,
    f3 double,
    glide_f1 double,
    glide_f2 double,
    glide_f3 double,
    extra struct(key varchar, value varchar)[],
    is_gone boolean not null
);
