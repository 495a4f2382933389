"""A session's recording and log, as a word list whose words are cut."""

import re
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl
from duckdb import DuckDBPyConnection as Connection

from isolect.analysis.inventory import apply_corrections
from isolect.analysis.sessions.cutting import Cuts, Item, cut_session
from isolect.analysis.speech.audio import Unusable
from isolect.loaders.contents import Contents, extra_of
from isolect.loaders.following import fill_session_forms, follow_corrections
from isolect.loaders.names import tidy_name
from isolect.loaders.notation import profile_for
from isolect.loaders.options import Options
from isolect.loaders.session_log import Log, read_log
from isolect.loaders.sources import QUERIES, name_in_study
from isolect.loaders.transcriptions import segment_forms
from isolect.loaders.writer import store
from isolect.schema.errors import IsolectError
from isolect.schema.locations import stamp_of
from isolect.schema.queries import column
from isolect.schema.results import drop_outdated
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
    apply_corrections(connection)
    name, notes = _concept_names(connection, log), list[str]()
    who = {"variety": variety, "participant": participant or None, "source": name_in_study(str(recording), folder)}
    rows = [
        {"source_row": number, "concept": name[item.concept], "round": item.round, "repetition": item.repetition}
        | {"start": cut.start, "end": cut.end, "doubt": cut.doubt}
        | {"form": log.form_of(item), "word": item.word}
        for number, (item, cut) in enumerate(sorted(cuts.found.items(), key=lambda one: one[1].start), 1)
    ]
    if not rows:
        raise IsolectError(f"{recording} has speech for no item of {log_file}. Nothing was stored.")
    times = {"first": rows[0]["start"], "last": rows[-1]["end"]}
    _replace_earlier(connection, recording, who | times | {"log": log_file.name, "stamp": stamp_of(recording)})
    untyped = pl.when(pl.col("form").is_null()).then(pl.lit(""))
    frame = pl.DataFrame(rows, infer_schema_length=None).with_columns(
        variety=pl.lit(variety),
        participant=pl.lit(who["participant"], pl.String),
        audio=pl.lit(recording.name),
        extra=extra_of({"doubt": pl.col("doubt"), "word": pl.col("word"), "listed_as": untyped}),
    )
    contexts = dict(swadesh_list()) if log.shown is not None or name != {one: one for one in name} else {}
    new = sorted(set(frame["concept"]) & contexts.keys() - set(column(connection, "select concept from concepts")))
    concepts = pl.DataFrame({"concept": new, "context": [contexts[one] for one in new]}) if new else pl.DataFrame()
    contents = Contents(
        str(log_file), "session log", frame, concepts=concepts, notes=notes, has_cells=False, sheet=log_file.name
    )
    _as_script(contents, options)
    profile = profile_for(contents, options, ())
    contents.options = {"notation": profile.notation, "rules": profile.rules}
    segment_forms(contents, profile)
    loaded = store(connection, folder, str(recording), contents, "replace")
    follow_corrections(connection, folder)
    for other in QUERIES.rows(connection, "same_speech", source=who["source"], log=log_file.name):
        raise IsolectError(
            f"The study has these words already, at the same times, from {other['source']}. "
            "To cut them anew, `isolect remove STUDY --source` that first. Nothing was stored."
        )
    shown = [{"concept": name.get(concept, concept), "forms": forms} for concept, forms in (log.shown or {}).items()]
    QUERIES.run(
        connection, "store_shown", source=who["source"], log=log_file.name, shown=shown, is_known=log.shown is not None
    )
    fill_session_forms(connection)
    doubts = _doubts(cuts, name)
    summary = [
        f"Cut {len(rows):,} of {counted(len(rows) + len(cuts.lacking), 'item')}.",
        cuts.said,
        f"In place of an earlier cutting: {loaded.n_added:,} added, and {loaded.n_removed:,} removed with any edits."
        * bool(loaded.n_removed),
        *(note for note in loaded.notes if "as synonyms" not in note),
        *_about_forms(connection, str(who["source"])),
        drop_outdated(connection),
    ]
    n_doubtful = sum(bool(cut.doubt) for cut in cuts.found.values())
    lines = [*doubts, f"{recording}: " + "\n  ".join(filter(None, summary))]
    return Segmented(str(who["source"]), cuts.beeps, len(rows), n_doubtful, len(cuts.lacking), lines)


def _replace_earlier(connection: Connection, recording: Path, session: dict[str, object]) -> None:
    """An earlier cutting of the same speech gets this one's names, under which it is then replaced."""
    earlier = QUERIES.rows(connection, "other_sessions", **session)
    for other in earlier:
        # With the same files, another participant is a correction.
        if not (other["is_own"] or (other["has_names"] and other["has_sound"])):
            raise IsolectError(
                f"The study has {other['source']} as a session of {other['participant']}. If {recording} is another "
                "recording, give it a name of its own; if that was a mistake, `isolect remove STUDY --source` it. "
                "Nothing was stored."
            )
    if source_ids := list(dict.fromkeys(other["source_id"] for other in earlier if other["is_session"])):
        QUERIES.run(connection, "remove_sources", source_ids=source_ids[1:])
        query = "update sources set source = ?, sheet = ? where source_id = ?"
        connection.execute(query, [session["source"], session["log"], source_ids[0]])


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


def _about_forms(connection: Connection, source: str) -> list[str]:
    query = """select concept, extra['listed_as'] <> '' from forms
        where source = ? and extra['listed_as'] = coalesce(form, script, '') order by start"""
    untyped = connection.execute(query, [source]).fetchall()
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
