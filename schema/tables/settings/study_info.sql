-- Facts about this file, such as its format version. One row per fact.
-- The keys title and note are the user's, and head the report.
create table study_info (
    key varchar primary key,  -- Name of the fact.
    value varchar not null  -- Its value.
);
