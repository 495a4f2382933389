-- The choices of `isolect cognates`. One row.
create table cognate_settings (
    threshold double not null default 0.5,  -- The least mean chance at which two sets of forms are merged.
    seed integer not null default 1  -- Seed of the sample of words, in a study too large to compare them all.
);
