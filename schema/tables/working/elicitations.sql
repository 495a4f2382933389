-- What a participant answered for a concept. One row per response, repeats kept; the forms view adds names.
-- Correct form, segments or cognate_sets here: isolect segments a corrected form anew.
create table elicitations (
    elicitation_id bigint,  -- Number of the response; leave it out when you insert one.
    participant_id integer not null,
    concept_id integer not null,
    form varchar,
    cell varchar,  -- The whole cell as it was typed, where that is more than the form.
    note varchar,  -- What stood in brackets beside the form.
    no_word boolean,  -- True if the answer was that there is no such word; then there is no form.
    script varchar,
    segments varchar,  -- The segments, separated by spaces; NULL if the word is not transcribed.
    cognate_sets varchar[],  -- Labels of the cognate sets that the form is in; NULL if it has not been judged.
    loan boolean,  -- Whether the form is a borrowing; NULL if the file does not say.
    round integer,  -- 1: given unprompted; 2: accepted after hearing other varieties. NULL counts as 1.
    repetition integer,  -- Which saying of the form this is.
    recording_id integer,
    start double,  -- Where the word starts in the recording, in seconds.
    "end" double,  -- Where the word ends in the recording, in seconds.
    textgrid varchar,  -- A TextGrid with the boundaries of the word, as typed.
    extra map(varchar, varchar),
    source_id integer,
    source_row integer,  -- Row of the file that gave the response.
    source_column integer,  -- Its column, from 1.
    automatic_sets varchar[]  -- Sets that its file marks as automatic. While cognate_sets are just these, they count as such.
);
