-- The settings that a measure can have; each is a column of measures. One row per setting.
create table measure_settings (
    setting varchar primary key,  -- Name of the setting.
    default_value varchar,  -- What it is unless a measure says otherwise, as text.
    phrases map(varchar, varchar)  -- How a method's wording says each value; * is any other, and {} the value itself.
);
