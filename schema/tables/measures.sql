-- The ways of comparing a speaker with a hearer. One row per measure; add your own with INSERT.
create table measures (
    measure varchar primary key,  -- Name of the measure.
    description varchar,  -- What it measures, in plain words.
    method varchar not null default 'levenshtein',  -- How two forms are compared: levenshtein, or cognate (0 if they are, else 1).
    words varchar not null default 'all',  -- Which forms of the hearer may match: all, cognates, or nearest_if_cognate.
    pairing varchar not null default 'nearest',  -- How synonyms are paired: nearest (directional), bilbao or gabmap (symmetric).
    normalisation varchar not null default 'longer',  -- What a cost is divided by: longer, sum, alignment or none.
    averaging varchar not null default 'mean_of_ratios',  -- mean_of_ratios, or ratio_of_sums, in which long words weigh more.
    first_round_only boolean not null default false,  -- Whether responses of later elicitation rounds are left out.
    seed integer not null default 1  -- Seed of every random step.
);
