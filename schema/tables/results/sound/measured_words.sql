-- The recorded responses that `isolect formants` has been through. One row per response.
create table measured_words (
    elicitation_id bigint not null,
    inputs varchar not null,  -- Checksum of its segments, times and corrections, to notice a change.
    stamp varchar not null,  -- Checksums of its sound file and TextGrid.
    ceiling double,  -- The participant's formant ceiling in Hz, as found from the recordings.
    sets_ceiling boolean not null,  -- Whether the ceiling was found from this word, among others.
    problem varchar,  -- What is wrong with the recording: missing, silent, clipped, truncated and so on.
    detail varchar  -- The problem, in words.
);
