-- The steps of each clustering; read them through dendrograms. One row per run, linkage and step.
create table stat_merges (
    run_id integer not null,
    linkage varchar not null,
    step integer not null,  -- Number of the merge, from 1.
    height double not null,  -- Distance between the two groups that merge.
    first_leaf integer not null,  -- The merged group is the leaves from this position...
    split_leaf integer not null,  -- ...with the second of its two parts starting at this one...
    last_leaf integer not null,  -- ...up to this one.
    support double not null  -- Share of the resamples of the concepts in which exactly this group is found.
);
