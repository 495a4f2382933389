-- The other varieties' forms that a participant was asked about in the second round. One row per session and form.
create table shown_forms (
    participant_id integer not null,
    concept_id integer,
    form varchar,  -- The form as it was typed. NULL only says that the participant had a session.
    source_id integer,
    row_id bigint
);
