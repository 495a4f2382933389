"""A recording with its TextGrid or ELAN file, as a word list."""

import os
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import unquote

import polars as pl

from isolect.analysis.sound.audio.annotations import ENDINGS, Annotation, Stretch, Tier, read_annotation
from isolect.analysis.sound.audio.marks import PHONE_TIER, within
from isolect.analysis.sound.audio.samples import duration_of
from isolect.loaders.contents import Contents
from isolect.loaders.names import tidy_name
from isolect.loaders.options import Options
from isolect.schema.errors import IsolectError
from isolect.schema.wording import listed, suggestion

SOUND_ENDINGS = (".wav", ".flac", ".aif", ".aiff", ".aifc", ".mp3", ".ogg")
_WORD_TIERS = ("word|^ort", "form|ipa|transcr", "utter|phrase|sentence|text")
_GLOSS_TIER = re.compile(r"(?i)gloss|concept|meaning|translat|english")


def with_annotations(sources: list[str]) -> dict[str, str | None]:
    """A sound file stands for the annotation of its name, and a folder without CLDF for its annotations, or
    for its transcripts and dictionary.

    Where those lie in several subfolders, each comes with that of its own, as the name of a participant.
    """
    found: dict[str, str | None] = {}
    for source in sources:
        path = Path(source)
        if path.suffix.lower() in SOUND_ENDINGS and path.is_file():
            named = [one for one in map(Path, sources) if one.suffix.lower() in ENDINGS]
            beside = [one for one in _files_in(path.parent, ENDINGS) if one.stem == path.stem]
            if not (named or beside):
                raise IsolectError(
                    f"{source} is a recording, with no TextGrid or ELAN file of its name beside it. "
                    "Give one, or list the recording in the audio column of a word list."
                )
            found |= {str(one): None for one in beside[:1] if one.stem not in {other.stem for other in named}}
        elif path.is_dir() and not any(path.rglob("*metadata.json")):
            inside = {str(one): one.parent.name for one in sorted(path.rglob("*")) if one.suffix.lower() in ENDINGS}
            corpus = [str(one) for pattern in ("*.transcription", "*.dic") for one in sorted(path.rglob(pattern))]
            inside = inside or dict.fromkeys(corpus, "")
            found |= inside if len(set(inside.values())) > 1 else dict.fromkeys(inside or [source])
        else:
            found[source] = None
    return found


def read_annotated(path: Path, name: str, options: Options) -> Contents:
    annotation, notes = read_annotation(path, name), list[str]()
    tiers = [tier for tier in annotation.tiers if tier.stretches and not tier.of_points]
    words = _word_tier(tiers, name, options.tier)
    # With several people in one file, tiers go by names like "Ali - words" and "Ali - phones".
    others = sorted(tiers, key=lambda tier: -len(_name_parts(tier) & _name_parts(words)))
    phones = next((tier for tier in others if PHONE_TIER.search(tier.name) and _has_segments(tier, words)), None)
    glosses = next((tier for tier in others if _GLOSS_TIER.search(tier.name) and tier is not words), None)
    used = {"words": words, "segments": phones, "concepts": glosses}
    if unread := [
        tier.name for tier in annotation.tiers if tier.stretches and all(tier is not one for one in used.values())
    ]:
        notes.append(f"Not loaded: the tiers {listed(unread)}. --tier chooses that of the words.")
    stretches = _between_pauses(words) if words is phones else words.stretches
    is_spelling = not options.profile and (
        re.search("(?i)^ort|spell", words.name)
        or 2 * sum(bool(re.search("[A-Z]", one.label)) for one in stretches) > len(stretches)
    )
    rows, sayings = [], Counter[tuple[str, str | None]]()
    for number, (start, end, label) in enumerate(stretches, 1):
        form = _joined(within(phones.stretches, start, end)) if phones else None if is_spelling else label
        gloss = " ".join(one.label for one in within(glosses.stretches, start, end)) if glosses else ""
        script = label if words is not phones and form != label else None
        word = (tidy_name(gloss or label), form or None)
        sayings[word] += 1
        rows.append((number, *word, script, max(start, 0), end, sayings[word]))
    sound = _sound_for(path, annotation, options, notes)
    frame = pl.DataFrame(
        rows,
        ["source_row", "concept", "form", "script", "start", "end", "repetition"],
        orient="row",
        infer_schema_length=None,
    )
    frame = frame.with_columns(
        variety=pl.lit(options.variety, pl.String),
        participant=pl.lit(options.participant or tidy_name(words.participant or "") or None, pl.String),
        audio=pl.lit(Path(os.path.relpath(sound, path.parent)).as_posix()),
        textgrid=pl.lit(path.name),
    )
    if is_spelling and not phones:
        notes.append("The labels are taken as spellings, for their capitals. If they are not, give --profile.")
    if not (phones or is_spelling):
        notes.append(
            "The labels are taken as transcriptions. If they are spellings, --profile FILE gives their sounds."
        )
    layout = "ELAN file" if path.suffix.lower() == ".eaf" else "TextGrid"
    roles = ", ".join(f'{role} in "{tier.name}"' for role, tier in used.items() if tier)
    return Contents(name, f"{layout} of {sound.name} ({roles})", frame, notes=notes, has_cells=False)


def _word_tier(tiers: list[Tier], name: str, chosen: str | None) -> Tier:
    if not tiers:
        raise IsolectError(f"{name} has no labelled interval.")
    if chosen is not None:
        if found := [tier for tier in tiers if tier.name == chosen]:
            return found[0]
        raise IsolectError(
            f'{name} has no tier "{chosen}" with intervals. {suggestion(chosen, (t.name for t in tiers))}'
        )
    plain = [tier for tier in tiers if not _GLOSS_TIER.search(tier.name)] or tiers
    named = [tier for pattern in _WORD_TIERS for tier in plain if re.search("(?i)" + pattern, tier.name)]
    return [*named, *(tier for tier in plain if not PHONE_TIER.search(tier.name)), *plain][0]


def _name_parts(tier: Tier) -> set[str]:
    return {*re.split(r"[\W_]+", tier.name), tier.participant or ""}


def _has_segments(tier: Tier, words: Tier) -> bool:
    """A tier called "phonetic" may hold whole words, and then it is their transcription."""
    return tier is not words or sum(len(one.label) for one in tier.stretches) <= 3 * len(tier.stretches)


def _between_pauses(tier: Tier) -> list[Stretch]:
    runs: list[list[Stretch]] = []
    for stretch in tier.stretches:
        if not runs or stretch.start - runs[-1][-1].end > 0.001:
            runs.append([])
        runs[-1].append(stretch)
    return [Stretch(run[0].start, run[-1].end, _joined(run)) for run in runs]


def _joined(stretches: Sequence[Stretch]) -> str:
    """ARPAbet needs its spaces."""
    labels = [one.label for one in stretches]
    return (" " if all(re.fullmatch(r"[A-Z]+\d?", label) for label in labels) else "").join(labels)


def _sound_for(path: Path, annotation: Annotation, options: Options, notes: list[str]) -> Path:
    """As told, as the file says, of the same name, or as long and with a name that the annotation's begins with."""
    if options.audio:
        return path.parent / options.audio
    named = [path.parent / unquote(url).removeprefix("file://") for url in annotation.media]
    found = [one for one in [*named, *(path.parent / one.name for one in named)] if duration_of(one)]
    found += [one for one in map(path.with_suffix, SOUND_ENDINGS) if one.is_file()]
    if not found:
        beside = _files_in(path.parent, SOUND_ENDINGS)
        found = [one for one in beside if one.stem == path.stem] or [
            one
            for one in beside
            if path.stem.startswith(one.stem) and abs((duration_of(one) or 0) - (annotation.duration or -1)) < 0.02
        ]
    if not found:
        notes.append(f"Its recording was not found. Put it beside it as {path.stem}.wav, or name it with --audio.")
    return [*found, path.with_suffix(".wav")][0]


def _files_in(folder: Path, endings: tuple[str, ...]) -> list[Path]:
    """In the order of the endings."""
    found = (one for one in folder.iterdir() if one.suffix.lower() in endings)
    return sorted(found, key=lambda one: (endings.index(one.suffix.lower()), one.name))
