-- Whether a text has a phonetic letter: one that sets a transcription apart from a gloss or from ordinary spelling.
-- These are Unicode's IPA letters and its modifiers (ʰ ʿ ˈ ː ˥), and ŋ θ ð ħ. Not œ, æ or ø, which glosses have (cœur).
-- This is the only definition: analysis/phonetics/letters.py reads the pattern from this file, for the loaders.
create or replace temp macro has_phonetic_letter(text) as regexp_matches(text, '[ɐ-˿ŋθðħ]');
