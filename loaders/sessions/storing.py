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
from isolect.loaders.formats.speech.session_log import Log, read_log
from isolect.loaders.names import tidy_name
from isolect.loaders.options import Options
from isolect.loaders.store.recognising import File, Kin
from isolect.loaders.store.source_rows import keep_names_in_use, rows_in
from isolect.loaders.store.sources import SESSION
from isolect.loaders.store.storing import Store
from isolect.loaders.summary import closing_notes, summarise
from isolect.loaders.transcriptions.notation import profile_for
from isolect.loaders.transcriptions.segmenting import segment_forms
from isolect.schema.errors import IsolectError
from isolect.schema.statements import Queries, column
from isolect.schema.swadesh import swadesh_list
from isolect.schema.wording import counted, listed

QUERIES = Queries("isolect.loaders.sessions")
_MOST_DOUBTS = 30  # More would bury the summary; a view has them all.


@dataclass(frozen=True)
class Segmented:
    """What cutting a session did. `str()` of it is what the command prints."""

    recording: str  # its path in the study
    beeps: tuple[float, ...]  # in seconds into the recording
    n_cut: int
    n_doubtful: int
    n_lacking: int
    lines: list[str]

    def __str__(self) -> str:
        return "\n".join(self.lines)


@dataclass(frozen=True)
class _Session:
    """A recording that has been cut by its log."""

    recording: Path
    log_file: Path
    log: Log
    variety: str
    participant: str | None
    cuts: Cuts
    concepts: dict[str, str]  # the study's name for each of the log's


def load_session(connection: Connection, folder: Path, recording: Path, log_file: Path, options: Options) -> Segmented:
    """Cut a recording into words by its log, and store them in place of any earlier cutting of the same speech."""
    session = _cut(connection, recording, log_file, options)
    store = Store(connection, folder)
    file = File.at(str(recording), log_file.name, folder)
    earlier = _earlier_cuttings(connection, session, file)
    cuttings = [store.sources.by_id[source_id] for source_id in earlier]
    kin = Kin(next(iter(cuttings), None), superseded=cuttings[1:])
    contents = _contents(connection, session, earlier)
    _transcribe(contents, options)
    keep_names_in_use(contents)
    segments_before = set(column(connection, "select segment from phonemes"))
    source_rows = rows_in(contents, recording.parent, store.sources)
    store.recover(kin, source_rows)
    stored = store.put(file, contents, source_rows, kin)
    store.finish()
    [loaded] = summarise(connection, folder, [stored], set(), segments_before)
    if others := QUERIES.rows(connection, "same_speech", source=file.path, log=log_file.name):
        raise IsolectError(
            f"The study has these words already, at the same times, from {others[0]['source']}. "
            "To cut them anew, `isolect remove STUDY --source` that first. Nothing was stored."
        )
    cuts = session.cuts
    summary = [f"Cut {len(cuts.found):,} of {counted(len(cuts.found) + len(cuts.lacking), 'item')}.", cuts.said]
    if earlier:
        summary.append(f"In place of an earlier cutting: {loaded.n_added:,} added, and {loaded.n_removed:,} removed.")
    summary += [*loaded.notes, *_about_forms(connection, stored.source.source_id), *closing_notes(connection)]
    n_doubtful = sum(bool(cut.doubt) for cut in cuts.found.values())
    lines = [*_doubts(cuts, session.concepts), f"{recording}: " + "\n  ".join(filter(None, summary))]
    return Segmented(file.path, cuts.beeps, len(cuts.found), n_doubtful, len(cuts.lacking), lines)


def _cut(connection: Connection, recording: Path, log_file: Path, options: Options) -> _Session:
    """Read the log, and find each of its items in the recording."""
    log = read_log(log_file)
    variety = tidy_name(options.variety or log.variety or "")
    participant = tidy_name(options.participant or log.participant or "") or None
    if not variety:
        raise IsolectError(f"{log_file} does not say whose words it has. Give --variety, and --participant.")
    try:
        cuts = cut_session(recording, log.pages, np.array(log.beeps))
    except (Unusable, IsolectError) as error:
        raise IsolectError(f"{recording} with {log_file}: {str(error).rstrip('.')}. Nothing was stored.") from None
    if not cuts.found:
        raise IsolectError(f"{recording} has speech for no item of {log_file}. Nothing was stored.")
    return _Session(recording, log_file, log, variety, participant, cuts, _concept_names(connection, log))


def _contents(connection: Connection, session: _Session, earlier: list[int]) -> Contents:
    """Make a word list of the session. `earlier` are the IDs of the sources that it replaces."""
    in_order = sorted(session.cuts.found.items(), key=lambda item_and_cut: item_and_cut[1].start)
    rows = [
        {
            "source_row": number,
            "concept": session.concepts[item.concept],
            "round": item.round,
            "repetition": item.repetition,
            "start": cut.start,
            "end": cut.end,
            "doubt": cut.doubt,
            "form": session.log.form_of(item),
            "word": item.word,
        }
        for number, (item, cut) in enumerate(in_order, 1)
    ]
    forms = pl.DataFrame(rows, infer_schema_length=None).with_columns(
        variety=pl.lit(session.variety),
        participant=pl.lit(session.participant, pl.String),
        audio=pl.lit(session.recording.name),
        extra=extra_of({"doubt": pl.col("doubt"), "word": pl.col("word")}),
    )
    concepts = _new_swadesh_concepts(connection, session, set(forms["concept"]), earlier)
    shown = [(session.variety, session.participant, *pair) for pair in _shown_forms(connection, session, earlier)]
    return Contents(
        str(session.log_file),
        SESSION,
        forms,
        concepts=concepts,
        shown_forms=pl.DataFrame(shown, SHOWN_FORMS, orient="row"),
        has_cells=False,
        sheet=session.log_file.name,
    )


def _new_swadesh_concepts(
    connection: Connection, session: _Session, said: set[str], earlier: list[int]
) -> pl.DataFrame:
    """Give their contexts to the concepts of the built-in Swadesh list that no other source has."""
    is_from_prompter = session.log.shown is not None
    has_swadesh_numbers = any(label != concept for label, concept in session.concepts.items())
    contexts = dict(swadesh_list()) if is_from_prompter or has_swadesh_numbers else {}
    of_others = "select concept from source_concepts where not is_gone and not list_contains(?::integer[], source_id)"
    new = sorted((said & contexts.keys()) - set(column(connection, of_others, [earlier])))
    return pl.DataFrame({"concept": new, "context": [contexts[concept] for concept in new]}) if new else pl.DataFrame()


def _transcribe(contents: Contents, options: Options) -> None:
    """Give segments to the forms that were typed in the log."""
    if not options.profile:
        _as_script(contents)
    profile = profile_for(contents, options, ())
    contents.options = {"notation": profile.notation, "rules": profile.rules}
    segment_forms(contents, profile)


def _earlier_cuttings(connection: Connection, session: _Session, file: File) -> list[int]:
    """List the IDs of the sources that are cuttings of the same speech, and that this one replaces."""
    cuts = sorted(session.cuts.found.values(), key=lambda cut: cut.start)
    earlier = QUERIES.rows(
        connection,
        "other_sessions",
        variety=session.variety,
        participant=session.participant,
        source=file.path,
        first=cuts[0].start,
        last=cuts[-1].end,
        log=session.log_file.name,
        stamp=file.checksum,
    )
    for other in earlier:
        # With the same files, another participant is a correction.
        if not (other["is_own"] or (other["has_names"] and other["has_sound"])):
            raise IsolectError(
                f"The study has {other['source']} as a session of {other['participant']}. "
                f"If {session.recording} is another recording, "
                "give it a name of its own; if that was a mistake, `isolect remove STUDY --source` it. "
                "Nothing was stored."
            )
    return list(dict.fromkeys(other["source_id"] for other in earlier if other["is_session"]))


def _shown_forms(connection: Connection, session: _Session, earlier: list[int]) -> list[tuple[str | None, str | None]]:
    """The concepts and forms that the participant was asked about. A pair of NULLs says that a session was held."""
    log = session.log
    shown: list[tuple[str | None, str | None]] = [(None, None)]
    if log.shown is None:  # The thesis's logs do not say.
        query = QUERIES.text("forms_of_others")
        return shown + connection.execute(query, {"variety": session.variety, "earlier": earlier}).fetchall()
    return shown + [
        (session.concepts.get(concept, concept), form)
        for concept, forms in log.shown.items()
        for form in [*forms, None]
    ]


def _concept_names(connection: Connection, log: Log) -> dict[str, str]:
    """Name each of the log's concepts. SWADESH_012 is the twelfth of that list, unless the study has that very name."""
    known = set(column(connection, "select concept from concepts"))
    swadesh = {number: concept for number, (concept, _) in enumerate(swadesh_list(), 1)}

    def name(label: str) -> str:
        number = re.fullmatch(r"(?i)swadesh_?(\d{1,3})", label)
        return swadesh.get(int(number[1]), label) if number and label not in known else label

    return {page.item.concept: name(page.item.concept) for page in log.pages if page.item}


def _about_forms(connection: Connection, source_id: int) -> list[str]:
    """Say what became of the words that were not typed in the log."""
    untyped = connection.execute(QUERIES.text("untyped_words"), {"source_id": source_id}).fetchall()
    notes = []
    if n_from_list := sum(is_listed for _, is_listed in untyped):
        notes.append(f"Not typed in the log, and so following the study's list: {counted(n_from_list, 'item')}.")
    if formless := dict.fromkeys(concept for concept, is_listed in untyped if not is_listed):
        notes.append(
            f"Without a form: {listed(formless)}. Type it in the log and run this again, or load a word list that "
            "has as many forms for the concept and round as were said."
        )
    return notes


def _as_script(contents: Contents) -> None:
    """Move what was typed in another script than the Latin one from `form` to `script`: it is no transcription."""
    is_script = pl.col("form").str.contains(r"[\p{L}--[\p{Latin}\p{Greek}\p{Lm}]]") & pl.col("segments").is_null()
    contents.forms = contents.forms.with_columns(
        script=pl.when(is_script).then("form").otherwise("script"), form=pl.when(~is_script).then("form")
    )


def _doubts(cuts: Cuts, concepts: dict[str, str]) -> list[str]:
    """Say which items were not found in the recording, and which cuts should be checked."""

    def clock(seconds: float) -> str:
        return f"{seconds // 3600:.0f}:{seconds // 60 % 60:02.0f}:{seconds % 60:04.1f}"

    by_reason: dict[str, list[Item]] = defaultdict(list)
    for item, (_, reason) in cuts.lacking.items():
        by_reason[reason].append(item._replace(concept=concepts[item.concept]))
    lines = [
        f"Not stored: {counted(len(items), 'item')} {reason}: {listed(items, 4)}."
        for reason, items in by_reason.items()
    ]
    doubtful = sorted(
        (cut.start, f"{item._replace(concept=concepts[item.concept])}: {cut.doubt}")
        for item, cut in cuts.found.items()
        if cut.doubt
    )
    lines += [f"To check, at {clock(start)}: {text}." for start, text in doubtful[:_MOST_DOUBTS]]
    if len(doubtful) > _MOST_DOUBTS:
        lines.append(f"The view doubtful_cuts lists all {len(doubtful):,}.")
    return lines
