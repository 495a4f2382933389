-- The recogniser's errors on participants that it had not heard. One row per run, round and participant.
create table diphthong_scores (
    run_id integer not null,
    round integer not null,  -- Number of the round; 0 is the dictionary as it is.
    participant varchar not null,  -- Name of the person who speaks.
    n_words integer not null,  -- Number of words said.
    word_errors integer not null,  -- Words that were replaced, left out or added.
    n_phones integer not null,  -- Number of phones said.
    phone_errors integer not null  -- Phones that were replaced, left out or added.
);
