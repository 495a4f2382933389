-- The words that `isolect segment` may have cut wrongly, and that nobody has moved since. One row per response.
create or replace view doubtful_cuts as
select
    variety, participant, concept, form, round, repetition, audio, forms.start, forms."end",
    extra['doubt'] as doubt,  -- What is odd about it.
    elicitation_id
from forms
semi join word_spans as now
    on now.elicitation_id = forms.elicitation_id and (now.start, now."end") = (forms.start, forms."end")
where doubt is not null;
