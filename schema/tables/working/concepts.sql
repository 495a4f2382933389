-- The meanings that words were asked for. One row per concept, in the order of the list.
create table concepts (
    concept_id integer primary key,  -- Number of the concept.
    concept varchar not null unique,
    context varchar,  -- A sentence that pins down the meaning.
    extra map(varchar, varchar),
    name_in_file varchar
);
