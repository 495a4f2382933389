"""A session's recording and log, as a word list whose words are cut."""

import re
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl
from duckdb import DuckDBPyConnection as Connection

from isolect.analysis.sessions.cutting import Cuts, Item, cut_session
from isolect.analysis.sound.audio.samples import Unusable
from isolect.loaders.contents import SHOWN_FORMS, Contents, extra_of
from isolect.loaders.formats.session_log import Log, read_log
from isolect.loaders.names import tidy_name
from isolect.loaders.notation import profile_for
from isolect.loaders.options import Options
from isolect.loaders.store.recognising import File, Kin
from isolect.loaders.store.source_rows import keep_names_in_use, rows_in
from isolect.loaders.store.sources import SESSION
from isolect.loaders.store.storing import Store
from isolect.loaders.summary import QUERIES, closing_notes, summarise
from isolect.loaders.transcriptions import segment_forms
from isolect.schema.errors import IsolectError
from isolect.schema.statements import column
from isolect.schema.swadesh import swadesh_list
from isolect.schema.wording import counted, listed

_MOST_DOUBTS = 30


@dataclass(frozen=True)
class Segmented:
    """`str()` of it is what the command prints."""

    recording: str  # its path in the study
    beeps: tuple[float, ...]  # in seconds into the recording
    n_cut: int
    n_doubtful: int
    n_lacking: int
    lines: list[str]

    def __str__(self) -> str:
        return "\n".join(self.lines)


def load_session(connection: Connection, folder: Path, recording: Path, log_file: Path, options: Options) -> Segmented:
    log = read_log(log_file)
    variety, participant = (
        tidy_name(options.variety or log.variety or ""),
        tidy_name(options.participant or log.participant or ""),
    )
    if not variety:
        raise IsolectError(f"{log_file} does not say whose words it has. Give --variety, and --participant.")
    try:
        cuts = cut_session(recording, log.pages, np.array(log.beeps))
    except (Unusable, IsolectError) as error:
        raise IsolectError(f"{recording} with {log_file}: {str(error).rstrip('.')}. Nothing was stored.") from None
    name, notes = _concept_names(connection, log), list[str]()
    store, file = Store(connection, folder), File.at(str(recording), log_file.name, folder)
    who = {"variety": variety, "participant": participant or None, "source": file.path}
    rows = [
        {"source_row": number, "concept": name[item.concept], "round": item.round, "repetition": item.repetition}
        | {"start": cut.start, "end": cut.end, "doubt": cut.doubt}
        | {"form": log.form_of(item), "word": item.word}
        for number, (item, cut) in enumerate(sorted(cuts.found.items(), key=lambda one: one[1].start), 1)
    ]
    if not rows:
        raise IsolectError(f"{recording} has speech for no item of {log_file}. Nothing was stored.")
    times = {"first": rows[0]["start"], "last": rows[-1]["end"]}
    earlier = _earlier_cuttings(connection, recording, who | times | {"log": log_file.name, "stamp": file.checksum})
    cuttings = [store.sources.by_id[source_id] for source_id in earlier]
    kin = Kin(next(iter(cuttings), None), superseded=cuttings[1:])
    frame = pl.DataFrame(rows, infer_schema_length=None).with_columns(
        variety=pl.lit(variety),
        participant=pl.lit(who["participant"], pl.String),
        audio=pl.lit(recording.name),
        extra=extra_of({"doubt": pl.col("doubt"), "word": pl.col("word")}),
    )
    contexts = dict(swadesh_list()) if log.shown is not None or name != {one: one for one in name} else {}
    of_others = "select concept from source_concepts where not is_gone and not list_contains(?::integer[], source_id)"
    new = sorted(set(frame["concept"]) & contexts.keys() - set(column(connection, of_others, [earlier])))
    concepts = pl.DataFrame({"concept": new, "context": [contexts[one] for one in new]}) if new else pl.DataFrame()
    shown = [(variety, who["participant"], *pair) for pair in _shown_forms(connection, log, name, variety, earlier)]
    contents = Contents(
        str(log_file),
        SESSION,
        frame,
        concepts=concepts,
        shown_forms=pl.DataFrame(shown, SHOWN_FORMS, orient="row"),
        notes=notes,
        has_cells=False,
        sheet=log_file.name,
    )
    _as_script(contents, options)
    profile = profile_for(contents, options, ())
    contents.options = {"notation": profile.notation, "rules": profile.rules}
    segment_forms(contents, profile)
    keep_names_in_use(contents)
    segments_before = set(column(connection, "select segment from phonemes"))
    source_rows = rows_in(contents, recording.parent, store.sources)
    store.recover(kin, source_rows)
    stored = store.put(file, contents, source_rows, kin)
    store.finish()
    [loaded] = summarise(connection, folder, [stored], set(), segments_before)
    for other in QUERIES.rows(connection, "same_speech", source=who["source"], log=log_file.name):
        raise IsolectError(
            f"The study has these words already, at the same times, from {other['source']}. "
            "To cut them anew, `isolect remove STUDY --source` that first. Nothing was stored."
        )
    doubts = _doubts(cuts, name)
    summary = [
        f"Cut {len(rows):,} of {counted(len(rows) + len(cuts.lacking), 'item')}.",
        cuts.said,
        f"In place of an earlier cutting: {loaded.n_added:,} added, and {loaded.n_removed:,} removed."
        if earlier
        else "",
        *loaded.notes,
        *_about_forms(connection, stored.source.source_id),
        *closing_notes(connection),
    ]
    n_doubtful = sum(bool(cut.doubt) for cut in cuts.found.values())
    lines = [*doubts, f"{recording}: " + "\n  ".join(filter(None, summary))]
    return Segmented(str(who["source"]), cuts.beeps, len(rows), n_doubtful, len(cuts.lacking), lines)


def _earlier_cuttings(connection: Connection, recording: Path, session: dict[str, object]) -> list[int]:
    """The sources that are cuttings of the same speech, and that this one replaces."""
    earlier = QUERIES.rows(connection, "other_sessions", **session)
    for other in earlier:
        # With the same files, another participant is a correction.
        if not (other["is_own"] or (other["has_names"] and other["has_sound"])):
            raise IsolectError(
                f"The study has {other['source']} as a session of {other['participant']}. If {recording} is another "
                "recording, give it a name of its own; if that was a mistake, `isolect remove STUDY --source` it. "
                "Nothing was stored."
            )
    return list(dict.fromkeys(other["source_id"] for other in earlier if other["is_session"]))


def _shown_forms(
    connection: Connection, log: Log, name: dict[str, str], variety: str, earlier: list[int]
) -> list[tuple[str | None, str | None]]:
    """The concepts and forms that the participant was asked about. A pair of NULLs says that a session was held."""
    shown: list[tuple[str | None, str | None]] = [(None, None)]
    if log.shown is None:  # The thesis's logs do not say.
        query = QUERIES.text("forms_of_others")
        return shown + connection.execute(query, {"variety": variety, "earlier": earlier}).fetchall()
    return shown + [
        (name.get(concept, concept), form) for concept, forms in log.shown.items() for form in [*forms, None]
    ]


def _concept_names(connection: Connection, log: Log) -> dict[str, str]:
    """SWADESH_012 is the twelfth of that list, unless the study has a concept of that very name."""
    known, swadesh = set(column(connection, "select concept from concepts")), [concept for concept, _ in swadesh_list()]

    def name(label: str) -> str:
        number = re.fullmatch(r"(?i)swadesh_?(\d{1,3})", label)
        return (
            swadesh[int(number[1]) - 1]
            if number and label not in known and 0 < int(number[1]) <= len(swadesh)
            else label
        )

    return {page.item.concept: name(page.item.concept) for page in log.pages if page.item}


def _about_forms(connection: Connection, source_id: int) -> list[str]:
    """Say what became of the words that were not typed in the log."""
    untyped = connection.execute(QUERIES.text("untyped_words"), {"source_id": source_id}).fetchall()
    notes = []
    if taken := sum(is_listed for _, is_listed in untyped):
        notes.append(f"Not typed in the log, and so following the study's list: {counted(taken, 'item')}.")
    if bare := dict.fromkeys(concept for concept, is_listed in untyped if not is_listed):
        notes.append(
            f"Without a form: {listed(bare)}. Type it in the log and run this again, or load a word list that has as "
            "many forms for the concept and round as were said."
        )
    return notes


def _as_script(contents: Contents, options: Options) -> None:
    """What was typed in another script than the Latin one is no transcription, unless a profile reads it."""
    if not options.profile:
        is_script = pl.col("form").str.contains(r"[\p{L}--[\p{Latin}\p{Greek}\p{Lm}]]") & pl.col("segments").is_null()
        contents.forms = contents.forms.with_columns(
            script=pl.when(is_script).then("form").otherwise("script"), form=pl.when(~is_script).then("form")
        )


def _doubts(cuts: Cuts, name: dict[str, str]) -> list[str]:
    def at(seconds: float) -> str:
        return f"{seconds // 3600:.0f}:{seconds // 60 % 60:02.0f}:{seconds % 60:04.1f}"

    by_reason: dict[str, list[Item]] = defaultdict(list)
    for item, (_, reason) in cuts.lacking.items():
        by_reason[reason].append(item._replace(concept=name[item.concept]))
    lines = [
        f"Not stored: {counted(len(items), 'item')} {reason}: {listed(items, 4)}."
        for reason, items in by_reason.items()
    ]
    doubtful = sorted(
        (cut.start, f"{item._replace(concept=name[item.concept])}: {cut.doubt}")
        for item, cut in cuts.found.items()
        if cut.doubt
    )
    lines += [f"To check, at {at(start)}: {text}." for start, text in doubtful[:_MOST_DOUBTS]]
    return lines + [f"The view doubtful_cuts lists all {len(doubtful):,}."] * (len(doubtful) > _MOST_DOUBTS)
