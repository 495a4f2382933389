-- How a word comes by its surface form. One row for the word, and one per rule that changes it.
create or replace temp macro derivation(a, rule_set) as table
select step - 1 as step, unnest(change)
from unnest(isolect_derive(ipa_text(a), rule_set::varchar, '')) with ordinality as steps (change, step)
order by step;
