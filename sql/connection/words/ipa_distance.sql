-- The distance from one word to another under a measure's costs and normalisation.
create or replace temp macro ipa_distance(a, b, measure) as
isolect_distance(ipa_text(a), ipa_text(b), measure::varchar);
