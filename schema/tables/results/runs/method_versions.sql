-- The version of each method in the isolect that last opened the study. One row per method.
create table method_versions (
    method varchar primary key,  -- A method of measures, a statistic, or cognates, formants, phones or diphthongs.
    version integer not null  -- Raised whenever the method's numbers change, which outdates its results.
);
