-- The choices of `isolect formants`. One row.
create table formant_settings (
    normalisation varchar not null default 'nearey1' check (normalisation in ('nearey1', 'nearey2', 'lobanov'))  -- How voices are made comparable: nearey1, nearey2 or lobanov.
);
