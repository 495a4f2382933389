-- The cluster of each variety or participant; read it through clusters.
-- One row per run, linkage, number of clusters, and variety or participant.
create table stat_clusters (
    run_id integer not null,
    linkage varchar not null,
    k integer not null,
    lect_id integer not null,
    cluster integer not null,
    leaf integer not null,  -- Position in the dendrogram, from 1.
    silhouette double,  -- How much nearer it is to its own cluster than to the next, from -1 to 1.
    misplaced boolean not null  -- Whether its nearest neighbour is in another cluster.
);
