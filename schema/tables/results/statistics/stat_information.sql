-- Mutual information; read it through mutual_information. One row per run, k, cluster and two features.
create table stat_information (
    run_id integer not null,
    k integer not null,
    cluster integer not null,
    feature_a integer not null,  -- The first feature, by its number in stat_features.
    feature_b integer not null,  -- The second feature.
    bits double not null,  -- Their mutual information.
    n_lects integer not null  -- Varieties or participants for which both are known.
);
