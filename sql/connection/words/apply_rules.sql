-- A word after the rules of a set, as IPA text.
create or replace temp macro apply_rules(a, rule_set) as
isolect_derive(ipa_text(a), rule_set::varchar, '')[-1].form;
