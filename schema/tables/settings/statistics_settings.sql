-- The choices of `isolect statistics`, which hold for every measure. One row.
create table statistics_settings (
    reference_id integer,  -- The variety_id of the variety that others are ranked from, such as the standard.
    linkage varchar,  -- The clustering to show: complete, upgma, wpgma or ward. NULL: complete for feature tables, else ward.
    n_clusters integer,  -- The number of clusters to show. NULL: the one with the best silhouette.
    resamples integer not null default 100,  -- How often the concepts are resampled for the support of clusters.
    permutations integer not null default 999  -- How often the varieties are shuffled in a Mantel test.
);
