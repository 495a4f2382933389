-- The judgements of reviews whose form, variety or concept the study no longer has. One row per judgement.
create or replace view unused_reviews as
select variety, concept, word, cognate_sets, loan
from reviewed_cognates
anti join form_names using (variety, concept, word)
where (as_in_file is not true or loan is not null) and not starts_with(word, 'removed ');
