-- The pronouncing dictionary of the utterances. One row per pronunciation.
create table pronunciations (
    source_id integer,
    word varchar not null,  -- The word as it is spelled; case does not matter.
    variant integer not null,  -- Number of the pronunciation, from 1.
    phones varchar not null,  -- Its phones in IPA or ARPAbet, separated by spaces.
    row_id bigint
);
