"""TextGrids that isolect wrote, coming back from Praat. Only what was changed in them is kept."""

from collections import Counter
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl

from duckdb import DuckDBPyConnection as Connection

from isolect.analysis.sound.audio.annotations import Annotation, Stretch, read_annotation
from isolect.analysis.sound.audio.marks import within
from isolect.loaders.summary import QUERIES, Loaded
from isolect.schema.errors import IsolectError
from isolect.schema.locations import Locations, carry_corrections, format_1_stamp_of, renew_stamps
from isolect.schema.textgrids import LANDMARKS, ORIGINAL, SEGMENTS, WORDS, checksum
from isolect.schema.wording import counted, listed

_FACTS = {"recording", "stamp", "word", "concept", "repetition", "loaded_start", "span", "segments", "marks"}


def reviewed_among(sources: list[str]) -> dict[str, Annotation]:
    local = [one for one in sources if one.lower().endswith(".textgrid") and "://" not in one]
    grids = {one: read_annotation(Path(one), one) for one in local}
    return {source: grid for source, grid in grids.items() if any(tier.name == ORIGINAL for tier in grid.tiers)}


def store_reviewed(connection: Connection, folder: Path, grids: dict[str, Annotation]) -> Loaded:
    """Keep what was changed in TextGrids that isolect wrote. `folder` is the study's."""
    locate = Locations(connection, folder)
    renew_stamps(connection, locate)
    review = _Review(connection, locate)
    for source, grid in grids.items():
        review.add(source, {tier.name: tier.stretches for tier in grid.tiers})
    counts = review.counts
    holds = (
        f"Corrections: {counted(counts['moved'], 'word')} moved, {counted(counts['resegmented'], 'word')} with new "
        f"boundaries, {counted(counts['landmarks'], 'landmark')}."
    )
    notes = [f"Left out, since it is no word of that recording in the study: {listed(review.strangers)}."] * bool(
        review.strangers
    )
    notes += [f"The sound has changed since its TextGrid was written, so check: {listed(review.replaced)}."] * bool(
        review.replaced
    )
    notes += ["Labels place segments, but do not change a transcription: do that in the word list."] * bool(
        counts["relabelled"]
    )
    place = next(iter(grids)) + f" and {len(grids) - 1:,} more" * (len(grids) > 1)
    return Loaded(place, "TextGrid from isolect", holds, 0, counts.total(), 0, 0, True, tuple(notes), "times")


class _Review:
    def __init__(self, connection: Connection, locate: Locations) -> None:
        self._locate = locate
        in_use = "select path, stamp from recordings semi join elicitations using (recording_id)"
        self._connection, self._stamps = connection, dict(connection.execute(in_use).fetchall())
        self._sounds = set(self._stamps.values())
        self.replaced: list[str] = []
        self.counts: Counter[str] = Counter()
        self.strangers: list[str] = []

    def add(self, source: str, tiers: dict[str, list[Stretch]]) -> None:
        if lacking := [name for name in (WORDS, SEGMENTS, LANDMARKS) if name not in tiers]:
            raise IsolectError(f"{source} lacks the tier {listed(lacking)}. Give it back its name.")
        originals = [dict(parse_qsl(point.label, keep_blank_values=True)) for point in tiers[ORIGINAL]]
        if not originals or any(one.keys() != _FACTS for one in originals):
            raise IsolectError(f'{source}: the tier "{ORIGINAL}" was edited. Leave it as isolect wrote it.')
        path, stamp = originals[0]["recording"], originals[0]["stamp"]
        if stamp not in self._sounds:
            if not (stamp := self._stamps.get(path) or ""):
                raise IsolectError(f'{source} is about the recording "{path}", which this study does not have.')
            sound = self._locate(path)
            if not sound.is_file() or format_1_stamp_of(sound) != originals[0]["stamp"]:
                self.replaced.append(path)
            carry_corrections(self._connection, originals[0]["stamp"], stamp)
        spans = {one.label: one for one in tiers[WORDS]}
        if len(spans) < len(tiers[WORDS]):
            raise IsolectError(f"{source}: two words have the same label. Give each word one interval.")
        self.strangers += sorted(spans.keys() - {one["word"] for one in originals})
        self._untouched = {mark for one in originals for mark in one["marks"].split()}
        known = {
            (row["concept"], str(row["repetition"]), str(row["loaded_start"])): row
            for row in QUERIES.rows(self._connection, "words_in_recording", stamp=stamp)
        }
        for original in originals:
            if original["word"] not in spans:
                raise IsolectError(
                    f'{source} has lost the word "{original["word"]}". Give an interval that label again.'
                )
            if word := known.get((original["concept"], original["repetition"], original["loaded_start"])):
                self._add_word(
                    word | {"exported_segments": original["segments"]}, original, spans[original["word"]], tiers
                )
            else:
                self.strangers.append(original["word"])

    def _add_word(
        self, word: dict[str, Any], original: dict[str, Any], span: Stretch, tiers: dict[str, list[Stretch]]
    ) -> None:
        word |= {"start": span.start, "end": span.end}
        segments, points = (list(within(tiers[name], span.start, span.end)) for name in (SEGMENTS, LANDMARKS))
        if checksum(*span) != original["span"]:
            QUERIES.run(self._connection, "correct_span", **word)
            self.counts["moved"] += 1
        if any(checksum(*one) not in self._untouched for one in segments):
            QUERIES.run(
                self._connection, "correct_times", **word, of_points=False, marks=[one._asdict() for one in segments]
            )
            self.counts["resegmented"] += 1
            self.counts["relabelled"] += not {one.label for one in segments} <= set((word["segments"] or "").split())
        if points := [one for one in points if checksum(*one) not in self._untouched]:
            QUERIES.run(
                self._connection, "correct_times", **word, of_points=True, marks=[one._asdict() for one in points]
            )
            self.counts["landmarks"] += len(points)
