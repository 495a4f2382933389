-- The number of segments to insert, delete or substitute to turn one word into the other.
create or replace temp macro ipa_levenshtein(a, b) as isolect_levenshtein(ipa_text(a), ipa_text(b));
