-- Keep a review's judgements. What it does not judge anew stays as an earlier review had it.
merge into reviewed_cognates
using (
    select *
    from staged_judgements
    join (
        select variety, concept, word, list(elicitation_id order by elicitation_id) as ids from form_names group by all
    ) using (variety, concept, word)
) as new using (variety, concept, word)
when matched then update set
    cognate_sets = coalesce(new.new_sets, reviewed_cognates.cognate_sets),
    as_in_file = coalesce(new.as_in_file, reviewed_cognates.as_in_file),
    loan = coalesce(new.loan, reviewed_cognates.loan)
when not matched then insert (variety, concept, word, cognate_sets, loan, as_in_file, elicitation_ids)
    values (new.variety, new.concept, new.word, new.new_sets, new.loan, new.as_in_file, new.ids);
