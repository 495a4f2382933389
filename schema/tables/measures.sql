-- The ways of comparing a speaker with a hearer. One row per measure; add your own with INSERT or `isolect measures`.
create table measures (
    measure varchar primary key,  -- Name of the measure.
    description varchar,  -- What it is for.
    method varchar not null default 'levenshtein',  -- How forms are compared: levenshtein, cognate, surprisal, word_frequency, list_frequency, or cosine for feature tables.
    costs varchar not null default 'unit',  -- unit, features, features_pairwise, features_default, almeida_braun, spectral, pmi, gabmap_plain, gabmap_tokenised, or a name in cost_tables.
    vowels varchar not null default 'transcribed',  -- transcribed, or measured to place each vowel in the feature space by its formants.
    cost_scale varchar not null default 'linear',  -- linear, or logarithmic for ln(1 + cost).
    alignment varchar not null default 'free',  -- free, linguistic (vowels with vowels, consonants with consonants), or none (by position).
    context varchar not null default 'unigram',  -- What is aligned: unigram, bigram, trigram or xbigram.
    words varchar not null default 'all',  -- Which forms of the hearer may match: all, cognates, or nearest_if_cognate.
    pairing varchar not null default 'nearest',  -- How synonyms are paired: nearest (directional), bilbao or gabmap (symmetric).
    normalisation varchar not null default 'longer',  -- What a cost is divided by: longer, sum, alignment or none.
    averaging varchar not null default 'mean_of_ratios',  -- mean_of_ratios, or ratio_of_sums, in which long words weigh more.
    rule_set varchar,  -- Rules that are applied to all forms first: a set in the rules table, or some of it, as in arabic:imala.
    first_round_only boolean not null default false,  -- Whether responses of later elicitation rounds are left out.
    without_loans boolean not null default false,  -- Whether forms that are flagged as borrowings are left out.
    smoothing double not null default 1,  -- For surprisal: imagined observations of each heard segment, spread over all outcomes.
    leave_out boolean not null default true,  -- For surprisal: whether a word is scored by what the other concepts show.
    variants varchar not null default 'table',  -- For cosine: a feature table, or the word list's forms or cognate_sets.
    feature_group varchar,  -- For cosine: only the features of this group.
    seed integer not null default 1  -- Seed of every random step.
);
