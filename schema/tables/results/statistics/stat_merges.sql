-- The steps of each clustering; read them through dendrograms. One row per run, linkage and step.
create table stat_merges (
    run_id integer not null,
    linkage varchar not null,
    step integer not null,  -- Number of the merge, from 1.
    height double not null,  -- Distance between the two groups that merge.
    first_leaf integer not null,  -- Position in the dendrogram of the merged group's first leaf.
    split_leaf integer not null,  -- Position of the first leaf of the second of its two parts.
    last_leaf integer not null,  -- Position of its last leaf.
    support double not null  -- Share of the resamples of the concepts in which exactly this group is found.
);
