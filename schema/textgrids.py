"""The tiers of the TextGrids that isolect writes for review, and reads back."""

WORDS, SEGMENTS, LANDMARKS = "words", "segments", "landmarks"
# It names the sound file, and so tells such a TextGrid from any other.
RECORDING = "isolect"
