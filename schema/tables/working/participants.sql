-- The people who gave the words. One row per participant.
-- A list that names none has one participant per variety, called like the variety.
create table participants (
    participant_id integer primary key,  -- Number of the participant.
    variety_id integer not null,
    participant varchar,  -- Name within the variety; NULL if the file names none.
    latitude double,
    longitude double,
    placed_by integer,  -- The source that gave the coordinates, which go if it is removed.
    extra map(varchar, varchar),
    name_in_file varchar
);
