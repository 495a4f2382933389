-- Feature tables: which variants of a feature each variety has. One row per cell of a table.
create table feature_values (
    variety_id integer not null,
    feature varchar not null,
    feature_group varchar,  -- A group of features that can be analysed on its own, such as vowels.
    variant varchar,  -- The variant that the cell is about; NULL if it says that the variety has none.
    present boolean,  -- Whether the variety has the variant; NULL if that is unknown.
    typed varchar,  -- The cell as it was typed.
    source_id integer,
    row_id bigint
);
