-- The features of a run's mutual information. One row per run and feature.
create table stat_features (
    run_id integer not null,
    number integer not null,  -- Number of the feature within the run.
    feature varchar not null,
    feature_group varchar  -- The group of features that it belongs to.
);
