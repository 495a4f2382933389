-- The concepts as each file names and describes them. One row per source and name. Its columns are as in concepts.
create table source_concepts (
    source_id integer not null,
    concept_id integer,
    concept varchar not null,
    standing varchar not null,  -- data if the file has answers for it; list if it only describes it; mention if it only refers to it.
    context varchar,
    extra struct(key varchar, value varchar)[],
    is_gone boolean not null
);
