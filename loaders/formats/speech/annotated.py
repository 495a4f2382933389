"""A recording with its TextGrid or ELAN file, as a word list."""

import os
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

import polars as pl

from isolect.analysis.sound.audio.annotations import ENDINGS, Annotation, Stretch, Tier, read_annotation
from isolect.analysis.sound.audio.marks import PHONE_TIER, within
from isolect.analysis.sound.audio.samples import duration_of
from isolect.loaders.contents import Contents
from isolect.loaders.formats.format import Format, InputFile
from isolect.loaders.names import tidy_name
from isolect.loaders.options import Options
from isolect.schema.errors import IsolectError
from isolect.schema.wording import listed, suggestion

SOUND_ENDINGS = (".wav", ".flac", ".aif", ".aiff", ".aifc", ".mp3", ".ogg")
_WORD_TIERS = ("word|^ort", "form|ipa|transcr", "utter|phrase|sentence|text")
_GLOSS_TIER = re.compile(r"(?i)gloss|concept|meaning|translat|english")
_MOST_CHARACTERS_PER_SEGMENT = 3  # on average; longer labels are words
_SHORTEST_PAUSE_SECONDS = 0.001
_SAME_DURATION_SECONDS = 0.02


class _Tiers(NamedTuple):
    """The tiers that are read. Where there is only one of phones, it is also that of the words."""

    words: Tier
    segments: Tier | None
    concepts: Tier | None


def with_annotations(sources: list[str]) -> dict[str, str | None]:
    """Turn what the user named into the files to read, each with its participant if its folder shows that.

    A sound file stands for the annotation of its name, and a folder without CLDF for the speech corpus in it.
    """
    participants: dict[str, str | None] = {}
    for source in sources:
        path = Path(source)
        if path.suffix.lower() in SOUND_ENDINGS and path.is_file():
            participants |= dict.fromkeys(_annotation_beside(source, sources))
        elif path.is_dir() and not any(path.rglob("*metadata.json")):
            participants |= _corpus_in(path) or {source: None}
        else:
            participants[source] = None
    return participants


def _annotation_beside(sound: str, sources: list[str]) -> list[str]:
    """List the annotation of a recording's name, unless that is among the `sources` already."""
    path = Path(sound)
    named = {file.stem for file in map(Path, sources) if file.suffix.lower() in ENDINGS}
    beside = [str(file) for file in _files_in(path.parent, ENDINGS) if file.stem == path.stem]
    if not (named or beside):
        raise IsolectError(
            f"{sound} is a recording, with no TextGrid or ELAN file of its name beside it. "
            "Give one, or list the recording in the audio column of a word list."
        )
    return [] if path.stem in named else beside[:1]


def _corpus_in(folder: Path) -> dict[str, str | None]:
    """Find a folder's annotations or, failing those, its transcripts and dictionary.

    Annotations that lie in several subfolders each come with their subfolder's name, as that of a participant.
    """
    annotations = [file for file in sorted(folder.rglob("*")) if file.suffix.lower() in ENDINGS]
    if len({file.parent.name for file in annotations}) > 1:
        return {str(file): file.parent.name for file in annotations}
    files = annotations or [file for pattern in ("*.transcription", "*.dic") for file in sorted(folder.rglob(pattern))]
    return dict.fromkeys(map(str, files))


def _read(file: InputFile) -> Contents:
    """Read a form for each interval of the tier of words, with its place in the recording."""
    path, options = file.path, file.options
    annotation = read_annotation(path, file.name)
    tiers = _choose_tiers(annotation, file)
    notes = []
    unread = [tier.name for tier in annotation.tiers if tier.stretches and all(tier is not used for used in tiers)]
    if unread:
        notes.append(f"Not loaded: the tiers {listed(unread)}. --tier chooses that of the words.")
    is_spelling = not options.profile and _is_spelling(tiers.words)
    frame = _words(tiers, is_spelling)
    sound = _sound_for(path, annotation, options, notes)
    frame = frame.with_columns(
        variety=pl.lit(options.variety, pl.String),
        participant=pl.lit(options.participant or tidy_name(tiers.words.participant or "") or None, pl.String),
        audio=pl.lit(Path(os.path.relpath(sound, path.parent)).as_posix()),
        textgrid=pl.lit(path.name),
    )
    if not tiers.segments:
        notes.append(
            "The labels are taken as spellings, for their capitals. If they are not, give --profile."
            if is_spelling
            else "The labels are taken as transcriptions. If they are spellings, --profile FILE gives their sounds."
        )
    layout = "ELAN file" if file.ending == ".eaf" else "TextGrid"
    roles = ", ".join(f'{role} in "{tier.name}"' for role, tier in tiers._asdict().items() if tier)
    return Contents(file.name, f"{layout} of {sound.name} ({roles})", frame, notes=notes, has_cells=False)


FORMAT: Format[InputFile] = Format(lambda file: file.ending in ENDINGS, _read)


def _choose_tiers(annotation: Annotation, file: InputFile) -> _Tiers:
    tiers = [tier for tier in annotation.tiers if tier.stretches and not tier.of_points]
    words = _word_tier(tiers, file.name, file.options.tier)
    # With several people in one file, tiers go by names like "Ali - words" and "Ali - phones".
    closest_first = sorted(tiers, key=lambda tier: -len(_name_parts(tier) & _name_parts(words)))
    segments = (tier for tier in closest_first if PHONE_TIER.search(tier.name) and _has_segments(tier, words))
    concepts = (tier for tier in closest_first if _GLOSS_TIER.search(tier.name) and tier is not words)
    return _Tiers(words, next(segments, None), next(concepts, None))


def _is_spelling(words: Tier) -> bool:
    """Whether a tier holds ordinary spelling: its name says so, or most of its labels have a capital."""
    n_with_capital = sum(bool(re.search("[A-Z]", word.label)) for word in words.stretches)
    return bool(re.search("(?i)^ort|spell", words.name)) or n_with_capital > len(words.stretches) / 2


def _words(tiers: _Tiers, is_spelling: bool) -> pl.DataFrame:
    """Make a row for each word. Its form is its segments, if a tier has them, or else its label."""
    has_only_segments = tiers.words is tiers.segments
    stretches = _between_pauses(tiers.words) if has_only_segments else tiers.words.stretches
    rows = []
    times_said: Counter[tuple[str, str | None]] = Counter()
    for number, (start, end, label) in enumerate(stretches, 1):
        form = None if is_spelling else label
        if tiers.segments:
            form = _joined(within(tiers.segments.stretches, start, end))
        glosses = within(tiers.concepts.stretches, start, end) if tiers.concepts else []
        concept = tidy_name(" ".join(gloss.label for gloss in glosses) or label)
        script = None if has_only_segments or form == label else label
        word = (concept, form or None)
        times_said[word] += 1
        rows.append((number, *word, script, max(start, 0), end, times_said[word]))
    columns = ["source_row", "concept", "form", "script", "start", "end", "repetition"]
    return pl.DataFrame(rows, columns, orient="row", infer_schema_length=None)


def _word_tier(tiers: list[Tier], name: str, chosen: str | None) -> Tier:
    """Choose the tier of words: as the user says, by its name, or else the first that is not of phones."""
    if not tiers:
        raise IsolectError(f"{name} has no labelled interval.")
    if chosen is not None:
        if namesakes := [tier for tier in tiers if tier.name == chosen]:
            return namesakes[0]
        raise IsolectError(
            f'{name} has no tier "{chosen}" with intervals. {suggestion(chosen, (tier.name for tier in tiers))}'
        )
    plain = [tier for tier in tiers if not _GLOSS_TIER.search(tier.name)] or tiers
    named = [tier for pattern in _WORD_TIERS for tier in plain if re.search("(?i)" + pattern, tier.name)]
    return [*named, *(tier for tier in plain if not PHONE_TIER.search(tier.name)), *plain][0]


def _name_parts(tier: Tier) -> set[str]:
    return {*re.split(r"[\W_]+", tier.name), tier.participant or ""}


def _has_segments(tier: Tier, words: Tier) -> bool:
    """Whether a tier of phones holds single segments. One called "phonetic" may hold whole words instead."""
    return tier is not words or sum(
        len(stretch.label) for stretch in tier.stretches
    ) <= _MOST_CHARACTERS_PER_SEGMENT * len(tier.stretches)


def _between_pauses(tier: Tier) -> list[Stretch]:
    """Join a tier's segments into words, each running from one pause to the next."""
    runs: list[list[Stretch]] = []
    for stretch in tier.stretches:
        if not runs or stretch.start - runs[-1][-1].end > _SHORTEST_PAUSE_SECONDS:
            runs.append([])
        runs[-1].append(stretch)
    return [Stretch(run[0].start, run[-1].end, _joined(run)) for run in runs]


def _joined(stretches: Sequence[Stretch]) -> str:
    """Join the labels of segments into a form, with spaces only if they are ARPAbet, which needs them."""
    labels = [stretch.label for stretch in stretches]
    return (" " if all(re.fullmatch(r"[A-Z]+\d?", label) for label in labels) else "").join(labels)


def _sound_for(path: Path, annotation: Annotation, options: Options, notes: list[str]) -> Path:
    """Find an annotation's recording.

    It is the one that the user names, or that the annotation names, or that has the annotation's name. Failing
    those, it is one that lasts as long, and with whose name the annotation's begins.
    """
    if options.audio:
        return path.parent / options.audio
    named = [path.parent / unquote(url).removeprefix("file://") for url in annotation.media]
    sounds = [sound for sound in [*named, *(path.parent / sound.name for sound in named)] if duration_of(sound)]
    sounds += [sound for sound in map(path.with_suffix, SOUND_ENDINGS) if sound.is_file()]
    if not sounds:
        beside = _files_in(path.parent, SOUND_ENDINGS)
        sounds = [sound for sound in beside if sound.stem == path.stem] or [
            sound for sound in beside if path.stem.startswith(sound.stem) and _lasts_as_long(sound, annotation)
        ]
    if sounds:
        return sounds[0]
    notes.append(f"Its recording was not found. Put it beside it as {path.stem}.wav, or name it with --audio.")
    return path.with_suffix(".wav")


def _lasts_as_long(sound: Path, annotation: Annotation) -> bool:
    return abs((duration_of(sound) or 0) - (annotation.duration or -1)) < _SAME_DURATION_SECONDS


def _files_in(folder: Path, endings: tuple[str, ...]) -> list[Path]:
    """List a folder's files that have these endings, in the order of the endings."""
    files = (file for file in folder.iterdir() if file.suffix.lower() in endings)
    return sorted(files, key=lambda file: (endings.index(file.suffix.lower()), file.name))
