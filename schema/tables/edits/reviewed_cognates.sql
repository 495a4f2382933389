-- The groups that review sheets put forms in, which win over the file's sets and the automatic ones.
-- One row per variety, concept and form. Delete a row to take it back.
create table reviewed_cognates (
    variety varchar not null,  -- Name of the variety in its file.
    concept varchar not null,  -- Name of the concept in its file.
    word varchar not null,  -- The form's segments or, if it is untranscribed, its text.
    cognate_sets varchar[],  -- Names of its groups; NULL if only the loan flag was changed.
    loan boolean,  -- Whether it is a borrowing; NULL if that was not changed.
    as_in_file boolean,  -- True if the review left the file's judgement alone. Such forms tell which of the file's sets a group is.
    elicitation_ids bigint[]  -- The responses that have the form, by which the review follows a correction.
);
