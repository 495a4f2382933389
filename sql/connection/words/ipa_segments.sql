-- The segments of a word, normalised.
create or replace temp macro ipa_segments(a) as isolect_segments(ipa_text(a));
