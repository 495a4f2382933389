-- What the recogniser heard in place of a diphthong; read it through diphthong_suggestions. One row per run and candidate.
create table diphthong_votes (
    run_id integer not null,
    candidate varchar not null,  -- What stands in for the diphthong: a phone or several.
    n_chosen integer not null  -- How often forced alignment chose it.
);
