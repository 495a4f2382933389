-- The utterances that each file lists. One row per source and utterance. Its columns are as in utterances.
create table source_utterances (
    source_id integer not null,
    row_id bigint not null,
    participant varchar not null,
    audio varchar not null,
    path varchar not null,
    start double,
    "end" double,
    transcript varchar not null,
    is_gone boolean not null
);
