-- The methods that a measure can have, as the isolect that last opened the study declares them. One row per method.
create table measure_methods (
    method varchar primary key,  -- Name of the method.
    wording varchar not null,  -- What it does, with settings in braces; read it through measure_definitions.
    reference varchar,  -- The paper to cite for it, with <i> around italics.
    item varchar not null,  -- What a mean is taken over: concept or feature.
    usual_linkage varchar not null,  -- The clustering that is shown unless another is chosen.
    marking_variants varchar,  -- What marks a cluster: forms or cognate_sets; NULL if the setting variants says.
    compares_words boolean not null,  -- Whether words are paired, so that word_variation can show them.
    by_cognacy boolean not null,  -- Whether it sees only if forms are cognate, transcribed or not.
    has_pairing boolean not null  -- Whether the settings pairing and normalisation apply.
);
