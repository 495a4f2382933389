"""A clip of two neighbouring phones: naming them, the rule that applies, and making an example of its result."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl
import soundfile
from duckdb import DuckDBPyConnection as Connection
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from isolect.analysis.arrays import Floats
from isolect.analysis.rules.engine import UNKNOWN, Engine, Rule, Word
from isolect.analysis.sound.audio.frames import STEP
from isolect.analysis.sound.audio.samples import RATE, Unusable, read_clip
from isolect.analysis.sound.phones.classifying import classifier
from isolect.analysis.sound.phones.phone_features import pooled, track_of
from isolect.schema.errors import IsolectError
from isolect.schema.locations import Locations
from isolect.schema.statements import Queries
from isolect.schema.wording import listed

QUERIES = Queries("isolect.analysis.sound.phones")

LONGEST_SECONDS = 3
_SHORTEST_FRAMES = 3
_FADE = RATE // 200


@dataclass(frozen=True)
class Named:
    """`str()` of it is what the command prints."""

    phones: tuple[str, str]
    boundary: float  # seconds into the clip
    rule: str | None
    surface: Word
    lines: list[str]

    def __str__(self) -> str:
        return "\n  ".join(self.lines)


def name_clip(connection: Connection, path: Path, engine: Engine) -> Named:
    try:
        samples = read_clip(path, None, None).samples
    except Unusable as unusable:
        cause = "it is far longer than two phones" if unusable.problem == "too long" else unusable
        raise IsolectError(f"{path}: {cause}.") from None
    if not 2 * _SHORTEST_FRAMES * STEP <= len(samples) / RATE <= LONGEST_SECONDS:
        raise IsolectError(
            f"{path} lasts {len(samples) / RATE:.2f} s. Cut it to two phones: from 0.06 to {LONGEST_SECONDS} s."
        )
    sounds = connection.sql("from phone_sounds order by all").pl()
    phones, boundary = PairNamer(sounds).name(samples)
    lines = [f"{path}: {phones[0]} {phones[1]}, with the boundary at {boundary:.2f} s."]
    rule, surface, certain = rule_for(engine, phones, sorted(set(sounds["segment"])))
    if rule:
        where = "" if certain else ", if the rest of the word fits"
        lines.append(f"Rule {rule.name}{f' ({rule.kind})' * bool(rule.kind)}{where}: {rule.text}")
    lines.append(f"Assimilated: {' '.join(surface)}" if rule else "No rule applies.")
    return Named(phones, boundary, rule.name if rule else None, surface, lines)


class PairNamer:
    """Nothing is known of a clip's voice, so the features are not centred."""

    def __init__(self, sounds: pl.DataFrame) -> None:
        """`sounds` are rows of phone_sounds."""
        sides, labels = (
            [np.array(sounds[side].to_list()) for side in ("as_first", "as_second")],
            sounds["segment"].to_numpy(),
        )
        self._namers = [classifier().fit(side, labels) for side in sides]
        self._judges = [
            make_pipeline(StandardScaler(), LogisticRegression(C=0.02, max_iter=300)).fit(side, labels)
            for side in sides
        ]

    def name(self, samples: Floats) -> tuple[tuple[str, str], float]:
        """The boundary is where both sides are most like some phone, and each is most uniform."""
        track = track_of(samples)
        first, last = _without_pauses(track)
        cuts = np.arange(first + _SHORTEST_FRAMES, last - _SHORTEST_FRAMES + 1)
        halves = np.array([[pooled(track, a * STEP, b * STEP) for a, b in ((first, cut), (cut, last))] for cut in cuts])
        sureness = sum(self._judges[side].predict_log_proba(halves[:, side]).max(axis=1) for side in (0, 1))
        spread = np.array(
            [
                sum(part.var(axis=1).sum() * part.shape[1] for part in (track[:13, first:cut], track[:13, cut:last]))
                for cut in cuts
            ]
        )
        best = np.argmax(sureness - 8 * np.log(spread + 1e-9))
        one, other = (self._namers[side].predict(halves[[best], side])[0] for side in (0, 1))
        return (str(one), str(other)), float(cuts[best] * STEP)


def _without_pauses(track: Floats) -> tuple[int, int]:
    """A stop's closure is as quiet as a pause, so only a longer silence is cut off."""
    heard = np.flatnonzero(track[13:15].max(axis=0) + track[15].clip(0, 1) > 0.25)
    first, last = heard[0], heard[-1] + 1
    first, last = first * (first > 15), last if track.shape[1] - last > 15 else track.shape[1]
    return (int(first), int(last)) if last - first >= 2 * _SHORTEST_FRAMES else (0, track.shape[1])


def rule_for(engine: Engine, phones: Word, others: list[str]) -> tuple[Rule | None, Word, bool]:
    """The first rule by which one of the two changes the other, its result, and whether the two are enough for it."""

    def result(rule: Rule, pair: Word, padding: Word) -> Word:
        return tuple(one for one in engine.apply(rule, padding + pair + padding) if one not in padding)

    # First between symbols that fit no context, and then in a word that fits any.
    for padding in (("?",), (UNKNOWN,) * 5):
        for rule in engine.rules:
            if (surface := result(rule, phones, padding)) == phones:
                continue
            # A rule that changes the phone beside any other is no assimilation between the two.
            pairs = [
                (other, phones[1]) if surface[:1] == phones[:1] else (phones[0], other) for other in [*others, "?"]
            ]
            if any(result(rule, pair, padding) == pair for pair in pairs):
                return rule, surface, UNKNOWN not in padding
    return None, phones, True


def write_example(connection: Connection, folder: Path, surface: Word, file: Path) -> str:
    """The sounds as one participant says them: in a row in some word if there is one, or else spliced."""
    tokens, locate = QUERIES.rows(connection, "example_tokens", phones=list(surface)), Locations(connection, folder)
    if not tokens:
        raise IsolectError(
            f"No participant's recordings have all of {' '.join(surface)}, so there is no example to write."
        )
    samples = np.zeros(_FADE)
    for token in tokens:
        try:
            clip = read_clip(locate(token["path"]), token["start"], token["end"], 0.05)
        except Unusable as unusable:
            raise IsolectError(f"{token['path']}: {unusable}.") from None
        part = clip.samples[
            max(round((token["start"] - clip.start) * RATE) - _FADE, 0) : round((token["end"] - clip.start) * RATE)
        ]
        part = part * np.interp(np.arange(len(part)), [0, _FADE, len(part) - _FADE, len(part)], [0, 1, 1, 0])
        samples = np.concatenate([samples[:-_FADE], samples[-_FADE:] + part[:_FADE], part[_FADE:]])
    soundfile.write(file, np.pad(samples, RATE // 20), RATE)
    words = list(dict.fromkeys(token["concept"] for token in tokens))
    return f"{' '.join(surface)}, as {tokens[0]['participant']} says it in {listed(words)}."
