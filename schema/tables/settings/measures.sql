-- The ways of comparing a speaker with a hearer. One row per measure; add your own with INSERT or `isolect measures`.
-- It has a further column for each setting.
create table measures (
    measure varchar primary key,  -- Name of the measure.
    description varchar  -- What it is for.
);
