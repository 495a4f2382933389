"""The tiers of the TextGrids that isolect writes for review, and reads back."""

import hashlib

WORDS, SEGMENTS, LANDMARKS = "words", "segments", "landmarks"
# This tier records each word as it was exported, in a point whose label is written like a URL query.
# So on loading, only what a person changed counts as a correction, whatever has been measured since.
ORIGINAL = "isolect"
# By elicitation_id, the start and end of words that only their own TextGrid places.
Spans = dict[int, dict[str, float]]


def checksum(start: float, end: float, label: str) -> str:
    """Make a short fingerprint of an interval, to tell later whether a person has changed it.

    Times count to four decimals; saving in Praat keeps far more. They are nudged so that one exactly halfway always
    rounds up.
    """
    text = f"{start + 1e-7:.4f} {end + 1e-7:.4f} {label}"
    return hashlib.md5(text.encode(), usedforsecurity=False).hexdigest()[:8]
