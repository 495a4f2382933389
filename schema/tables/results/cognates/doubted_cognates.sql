-- Experts' judgements that look like slips; read them through cognate_doubts. One row per variety, concept and form.
create table doubted_cognates (
    concept_id integer not null,
    variety_id integer not null,
    segments varchar not null,  -- The segments, separated by spaces.
    likelier_set varchar not null,  -- The expert's set that it resembles more than its own.
    chance double not null,  -- Its mean chance of being cognate with the forms of that set.
    own_chance double not null  -- The same for its own set; 0 if it is alone in that.
);
