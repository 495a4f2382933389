-- The longest cheapest alignment under a measure's costs, as a list of pairs a, b in which NULL is a gap.
create or replace temp macro ipa_align(a, b, measure) as isolect_align(ipa_text(a), ipa_text(b), measure::varchar);
