-- Judgements from review sheets, which win over the file's and the automatic ones. One row per variety, concept and form.
-- They go by the names in the files, so that they outlast any reload. Delete a row to take it back.
create table reviewed_cognates (
    variety varchar not null,  -- Name of the variety, as it was loaded.
    concept varchar not null,  -- Name of the concept, as it was loaded.
    word varchar not null,  -- The form's segments or, if it is untranscribed, its text.
    cognate_sets varchar[],  -- Labels of its sets; NULL if only the loan flag was changed.
    loan boolean  -- Whether it is a borrowing; NULL if that was not changed.
);
