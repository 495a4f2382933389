"""TextGrids that isolect wrote, coming back from Praat with a person's corrections.

They are no source of a study, and so are not in the registry: they are set aside before the other files are read.
"""

from dataclasses import dataclass
from pathlib import Path
from urllib.parse import parse_qsl

from isolect.analysis.sound.audio.annotations import Annotation, Stretch, read_annotation
from isolect.analysis.sound.audio.marks import within
from isolect.schema.errors import IsolectError
from isolect.schema.textgrids import LANDMARKS, ORIGINAL, SEGMENTS, WORDS, checksum
from isolect.schema.wording import listed

# What the tier ORIGINAL says of each word as it went out.
_FACTS = {"recording", "stamp", "word", "concept", "repetition", "loaded_start", "span", "segments", "marks"}


@dataclass(frozen=True)
class CorrectedWord:
    """A word of the TextGrid, with only what was changed in it."""

    key: tuple[str, str, str]  # its concept, repetition and start as loaded, by which the study knows it
    exported_segments: str  # its transcription when the TextGrid was written
    span: Stretch
    is_moved: bool
    segments: list[Stretch]  # all of them if any was changed, and otherwise none
    landmarks: list[Stretch]  # those that are new or moved


@dataclass(frozen=True)
class CorrectedTextGrid:
    recording: str  # its path in the study
    stamp: str  # the checksum of its sound when the TextGrid was written
    words: list[CorrectedWord]
    added_labels: list[str]  # of intervals in the tier of words that isolect did not write


def reviewed_among(sources: list[str]) -> dict[str, Annotation]:
    """Open those of the files that are TextGrids written by isolect."""
    local = [source for source in sources if source.lower().endswith(".textgrid") and "://" not in source]
    grids = {source: read_annotation(Path(source), source) for source in local}
    return {source: grid for source, grid in grids.items() if any(tier.name == ORIGINAL for tier in grid.tiers)}


def read_corrections(grid: Annotation, name: str) -> CorrectedTextGrid:
    """Find what was changed since the TextGrid was written. `name` is what messages call the file."""
    tiers = {tier.name: tier.stretches for tier in grid.tiers}
    if missing := [tier for tier in (WORDS, SEGMENTS, LANDMARKS) if tier not in tiers]:
        raise IsolectError(f"{name} lacks the tier {listed(missing)}. Give it back its name.")
    originals = [dict(parse_qsl(point.label, keep_blank_values=True)) for point in tiers[ORIGINAL]]
    if not originals or any(original.keys() != _FACTS for original in originals):
        raise IsolectError(f'{name}: the tier "{ORIGINAL}" was edited. Leave it as isolect wrote it.')
    spans = {span.label: span for span in tiers[WORDS]}
    if len(spans) < len(tiers[WORDS]):
        raise IsolectError(f"{name}: two words have the same label. Give each word one interval.")
    if lost := [original["word"] for original in originals if original["word"] not in spans]:
        raise IsolectError(f'{name} has lost the word "{lost[0]}". Give an interval that label again.')
    untouched = {mark for original in originals for mark in original["marks"].split()}
    words = [_corrected_word(original, spans[original["word"]], tiers, untouched) for original in originals]
    added_labels = sorted(spans.keys() - {original["word"] for original in originals})
    return CorrectedTextGrid(originals[0]["recording"], originals[0]["stamp"], words, added_labels)


def _corrected_word(
    original: dict[str, str], span: Stretch, tiers: dict[str, list[Stretch]], untouched: set[str]
) -> CorrectedWord:
    """Compare a word with how it went out. `untouched` are the checksums of the segments and landmarks then."""
    segments = list(within(tiers[SEGMENTS], span.start, span.end))
    landmarks = within(tiers[LANDMARKS], span.start, span.end)
    is_resegmented = any(checksum(*segment) not in untouched for segment in segments)
    return CorrectedWord(
        key=(original["concept"], original["repetition"], original["loaded_start"]),
        exported_segments=original["segments"],
        span=span,
        is_moved=checksum(*span) != original["span"],
        segments=segments if is_resegmented else [],
        landmarks=[point for point in landmarks if checksum(*point) not in untouched],
    )
