merge into reviewed_cognates
using staged_judgements as new using (variety, concept, word)
when matched then update set
    cognate_sets = coalesce(new.new_sets, reviewed_cognates.cognate_sets), loan = coalesce(new.loan, reviewed_cognates.loan)
when not matched then insert values (new.variety, new.concept, new.word, new.new_sets, new.loan);
