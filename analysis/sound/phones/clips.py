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
from isolect.analysis.sound.audio.frames import N_CEPSTRA, STEP
from isolect.analysis.sound.audio.samples import RATE, Unusable, read_clip
from isolect.analysis.sound.phones.classifying import support_vector_classifier
from isolect.analysis.sound.phones.phone_features import cues_in, pooled, track_of
from isolect.schema.errors import IsolectError
from isolect.schema.locations import Locations
from isolect.schema.statements import Queries
from isolect.schema.wording import listed

QUERIES = Queries("isolect.analysis.sound.phones")

LONGEST_SECONDS = 3
_SHORTEST_FRAMES = 3  # of a phone
_UNIFORMITY_WEIGHT = 8  # in placing the boundary, against how sure the classifiers are
_AUDIBLE = 0.25  # on the cues' scale, from the noise at 0 to the peak at 1
_LONGEST_CLOSURE_FRAMES = 15
# What a pair of phones is set between: a symbol that fits no context, or enough wildcards to fit any.
_NO_CONTEXT = ("?",)
_ANY_CONTEXT = (UNKNOWN,) * 5
_FADE = RATE // 200  # samples: 5 ms of overlap keep a splice from clicking
_CONTEXT = 0.05  # seconds read around each token, for the overlap


@dataclass(frozen=True)
class Named:
    """The two phones of a clip, and what the rules make of them. `str()` of it is what the command prints."""

    phones: tuple[str, str]
    boundary: float  # seconds into the clip
    rule: str | None
    surface: Word
    lines: list[str]

    def __str__(self) -> str:
        return "\n  ".join(self.lines)


def name_clip(connection: Connection, path: Path, engine: Engine) -> Named:
    """Name the two phones of a clip, by classifiers trained on the study's tokens, and find their rule."""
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
        kind = f" ({rule.kind})" if rule.kind else ""
        lines.append(f"Rule {rule.name}{kind}{where}: {rule.text}")
    lines.append(f"Assimilated: {' '.join(surface)}" if rule else "No rule applies.")
    return Named(phones, boundary, rule.name if rule else None, surface, lines)


class PairNamer:
    """Splits a clip into two phones, and names them. Its voice is unknown, so the features are not centred."""

    def __init__(self, sounds: pl.DataFrame) -> None:
        """Train on rows of phone_sounds: for each side, a classifier that names it and one that says how surely."""
        sides = [np.array(sounds[side].to_list()) for side in ("as_first", "as_second")]
        labels = sounds["segment"].to_numpy()
        self._namers = [support_vector_classifier().fit(side, labels) for side in sides]
        self._judges = [
            make_pipeline(StandardScaler(), LogisticRegression(C=0.02, max_iter=300)).fit(side, labels)
            for side in sides
        ]

    def name(self, samples: Floats) -> tuple[tuple[str, str], float]:
        """The two phones, and the time of their boundary.

        The boundary is where both sides are most like some phone, and each is most uniform.
        """
        track = track_of(samples)
        first, last = _without_pauses(track)
        cuts = np.arange(first + _SHORTEST_FRAMES, last - _SHORTEST_FRAMES + 1)
        halves = np.array([[pooled(track, a * STEP, b * STEP) for a, b in ((first, cut), (cut, last))] for cut in cuts])
        sureness = sum(self._judges[side].predict_log_proba(halves[:, side]).max(axis=1) for side in (0, 1))
        scatter = np.array([_scatter(track[:, first:cut]) + _scatter(track[:, cut:last]) for cut in cuts])
        best = np.argmax(sureness - _UNIFORMITY_WEIGHT * np.log(scatter + 1e-9))
        left, right = (self._namers[side].predict(halves[[best], side])[0] for side in (0, 1))
        return (str(left), str(right)), float(cuts[best] * STEP)


def _scatter(track: Floats) -> float:
    """The sum of the squared distances of a track's cepstra from their mean."""
    return float(track[:N_CEPSTRA].var(axis=1).sum() * track.shape[1])


def _without_pauses(track: Floats) -> tuple[int, int]:
    """The frames at which the speech starts and ends.

    A stop's closure is as quiet as a pause, so only a longer silence is cut off.
    """
    cues = cues_in(track)
    n_frames = track.shape[1]
    audible = np.flatnonzero(np.maximum(cues.loudness, cues.murmur) + cues.hiss.clip(0, 1) > _AUDIBLE)
    first, last = int(audible[0]), int(audible[-1]) + 1
    if first <= _LONGEST_CLOSURE_FRAMES:
        first = 0
    if n_frames - last <= _LONGEST_CLOSURE_FRAMES:
        last = n_frames
    return (first, last) if last - first >= 2 * _SHORTEST_FRAMES else (0, n_frames)


def rule_for(engine: Engine, phones: Word, others: list[str]) -> tuple[Rule | None, Word, bool]:
    """Find the first rule by which one of two phones changes the other.

    Returns the rule, its result, and whether the two alone are enough for it. `others` are the study's phones: a
    rule that makes its change beside all of them too is no assimilation between these two.
    """

    def result(rule: Rule, pair: Word, padding: Word) -> Word:
        return tuple(segment for segment in engine.apply(rule, padding + pair + padding) if segment not in padding)

    for padding in (_NO_CONTEXT, _ANY_CONTEXT):
        for rule in engine.rules:
            surface = result(rule, phones, padding)
            if surface == phones:
                continue
            first_is_kept = surface[:1] == phones[:1]
            pairs = [(other, phones[1]) if first_is_kept else (phones[0], other) for other in [*others, *_NO_CONTEXT]]
            if any(result(rule, pair, padding) == pair for pair in pairs):
                return rule, surface, padding == _NO_CONTEXT
    return None, phones, True


def write_example(connection: Connection, folder: Path, surface: Word, file: Path) -> str:
    """Write a sound file of these phones as one participant says them, and return a line about it.

    They are taken from one word that has them in a row if there is one, or else spliced from several.
    """
    tokens = QUERIES.rows(connection, "example_tokens", phones=list(surface))
    locate = Locations(connection, folder)
    if not tokens:
        raise IsolectError(
            f"No participant's recordings have all of {' '.join(surface)}, so there is no example to write."
        )
    samples = np.zeros(_FADE)
    for token in tokens:
        try:
            clip = read_clip(locate(token["path"]), token["start"], token["end"], _CONTEXT)
        except Unusable as unusable:
            raise IsolectError(f"{token['path']}: {unusable}.") from None
        first, last = (round((token[edge] - clip.start) * RATE) for edge in ("start", "end"))
        samples = _spliced(samples, clip.samples[max(first - _FADE, 0) : last])
    soundfile.write(file, np.pad(samples, RATE // 20), RATE)
    words = list(dict.fromkeys(token["concept"] for token in tokens))
    return f"{' '.join(surface)}, as {tokens[0]['participant']} says it in {listed(words)}."


def _spliced(samples: Floats, part: Floats) -> Floats:
    """Append a part, faded in and out, so that its start overlaps the end of the samples."""
    faded = part * np.interp(np.arange(len(part)), [0, _FADE, len(part) - _FADE, len(part)], [0, 1, 1, 0])
    return np.concatenate([samples[:-_FADE], samples[-_FADE:] + faded[:_FADE], faded[_FADE:]])
