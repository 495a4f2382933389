"""The Python interface: the verbs of the command line. Each imports its steps late, so that commands start fast."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from duckdb import DuckDBPyRelation as Relation

from isolect import user_sql
from isolect.access import Access, access_to
from isolect.analysis import freshness, steps
from isolect.analysis.functions import querying
from isolect.analysis.functions.lacking import what_lacks
from isolect.arguments import File, Names, Parameters, as_list, as_path, as_seed, as_source
from isolect.catching_up import bring_up_to_date, changing, take_in_edits
from isolect.schema.errors import IsolectError
from isolect.schema.statements import column

if TYPE_CHECKING:
    import polars as pl

    from isolect.analysis.cognates.summary import Cognates
    from isolect.analysis.sound.phones.clips import Named
    from isolect.analysis.sound.vowels.summary import Formants
    from isolect.loaders.sessions.storing import Segmented
    from isolect.loaders.summary import Loaded
    from isolect.reports.exports import Exported


class Study:
    """A word list and its results, in one DuckDB file.

    >>> with Study("dialects.duckdb") as study:
    ...     study.load("words.csv")
    ...     study.analyze()
    ...     study.sql("from variation where measure = 'lexical'")

    Each call is one transaction, and a mistake in its input raises `IsolectError`. Inside `with`, the file
    stays open between calls, which is faster but locks other programs out.
    """

    def __init__(self, path: File) -> None:
        self.path = as_path(path)
        self._held: Access | None = None

    def __enter__(self) -> Self:
        self._held = self._access
        self._held.hold(self)
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"Study({str(self.path)!r})"

    def close(self) -> None:
        """Let other programs use the file again, as the end of a `with` block does."""
        if self._held:
            self._held.release(self)
        self._held = None

    @property
    def _access(self) -> Access:
        return self._held or access_to(self.path)

    @contextmanager
    def transaction(self) -> Iterator[Self]:
        """Make several calls one change: if any fails, the study stays as it was, or is not created."""
        with self._access.writing(create=True):
            yield self

    def sql(self, query: str, parameters: Parameters = None, *, write: bool = False) -> "pl.DataFrame":
        """Run a query, and return the result of its last statement. `parameters` fill that one's `?` or `$name`."""
        with self.execute(query, parameters, write=write) as result:
            frame: pl.DataFrame = result.pl()
        return frame

    def execute(
        self, query: str, parameters: Parameters = None, *, write: bool = False
    ) -> AbstractContextManager[Relation]:
        """Run a query in a `with` block, which gets DuckDB's own relation to fetch in any form or a part at a time."""
        return user_sql.execute(self._access, query, parameters, write)

    def why_empty(self, query: str) -> str:
        """Say what would bring the results that a query reads, if the study lacks any of them."""
        with self._access.reading() as connection:
            return what_lacks(connection, querying.names_reached(connection, query), query)

    def load(self, *files: File, dry_run: bool = False, **options: Any) -> "list[Loaded]":
        """Add files or URLs, creating the study if need be. A file that was loaded before is brought up to date.

        `options` are those of the command, such as `profile="xsampa"`. A `dry_run` says the same, and changes nothing.
        """
        from isolect.loaders.loading import load
        from isolect.loaders.options import Options

        loaded: list[Loaded] = []
        with self._access.writing(create=True, keep=not dry_run) as connection:
            loaded += load(connection, self.path.parent, [as_source(file) for file in files], Options(**options))
            if not dry_run and any(one.corrects for one in loaded):
                steps.bring_up_to_date(connection, self.path.parent)
        return loaded

    def remove(self, *, source: File | Sequence[File] | None = None, variety: Names | None = None) -> str:
        """Take out what files brought, or varieties, leaving nothing of them in the study. Returns what was removed."""
        from isolect.loaders.store.removing import remove

        files = [source] if isinstance(source, str | PathLike) else list(source or ())
        with changing(self._access) as connection:
            return remove(
                connection,
                self.path.parent,
                [as_source(file) for file in files],
                as_list(variety),
            )

    def check(self) -> "pl.DataFrame":
        """List likely slips in the transcriptions, names, coverage and cognate coding, each with its cell."""
        bring_up_to_date(self._access)
        return self.sql("from problems()")

    def analyze(self, measures: Names | None = None, level: str = "variety") -> steps.Analysis:
        """Run the named measures or, by default, the usual ones that the data allows and any that are stale."""
        with changing(self._access) as connection:
            steps.bring_up_to_date(connection, self.path.parent)
            analysis = steps.analyze(connection, as_list(measures), level)
            freshness.set_checked(connection, analysis.none_stale)
        return analysis

    def statistics(
        self,
        measures: Names | None = None,
        level: str = "variety",
        *,
        reference: str | None = None,
        linkage: str | None = None,
        clusters: int | None = None,
        resamples: int | None = None,
        permutations: int | None = None,
    ) -> steps.Analysis:
        """Compute the statistics of the named measures, or of all that have been run. The choices are remembered."""
        from isolect.analysis.statistics.choices import change_choices

        with changing(self._access) as connection:
            steps.bring_up_to_date(connection, self.path.parent)
            counts = {"n_clusters": clusters, "resamples": resamples, "permutations": permutations}
            change_choices(connection, reference, linkage=linkage, **counts)
            return steps.statistics(connection, as_list(measures), level)

    def cognates(self, *, threshold: float | None = None, seed: int | None = None) -> "Cognates":
        """Suggest cognate sets. Measures use them for the forms that no expert has judged."""
        from isolect.analysis.cognates.detection import detect
        from isolect.analysis.cognates.summary import choose, summarise

        with changing(self._access) as connection:
            choose(connection, threshold, seed and as_seed(seed))
            detect(connection)
            return summarise(connection, freshness.drop_outdated(connection))

    def forget_cognates(self) -> str:
        """Drop the automatic cognate sets. Reviews stay."""
        from isolect.analysis.cognates.summary import forget

        with changing(self._access) as connection:
            forget(connection)
            return f"The study has no automatic cognates now. {freshness.drop_outdated(connection)}".strip()

    def run(
        self,
        *files: File,
        measures: Names | None = None,
        level: str = "variety",
        detect_cognates: bool = False,
        **options: Any,
    ) -> list[object]:
        """Load the files, measure any recordings and analyse, as one change. Returns what each step says."""
        existed = self.path.exists()
        with self._access.writing(create=True) as connection:
            loaded = self.load(*files, **options)
            if existed and all(one.is_new for one in loaded):
                raise IsolectError(
                    f"{self.path} is a study of other files. Give another folder with -o or, to add to that study, "
                    "use `isolect load`. Nothing was changed."
                )
            said: list[object] = [*loaded]
            if column(connection, "select 1 from recorded_words limit 1"):
                said.append(self.formants())
            if detect_cognates:
                said.append(self.cognates())
            if not measures and steps.has_only_sound(connection, level):
                return [*said, f"No measure was run: that takes the word lists of more than one {level}."]
            return [*said, self.analyze(measures, level)]

    def rules(self, word: Names, rule_set: str = "arabic") -> "pl.DataFrame":
        """Derive a word: a row for itself, and one for each rule that changes it. The last is its surface."""
        return self.sql("from derivation(?, ?)", [word, rule_set])

    def define_rules(self, name: str, text: str = "", *, file: File | None = None) -> str:
        """Keep a rule set, from text or a file with a rule on each line. It replaces any set of that name."""
        from isolect.analysis.rules.rule_sets import define_rules
        from isolect.loaders.sheets.grid import read_text

        with changing(self._access) as connection:
            said = define_rules(
                connection, name, read_text(as_path(file), str(file)) if file else text, str(file or name)
            )
            return f"{said} {freshness.drop_outdated(connection)}".strip()

    def measures(self) -> "pl.DataFrame":
        """List the measures, each with its definition in plain words and its settings."""
        return self.sql(
            "select definition, measures.* from measures join measure_definitions using (measure) order by rowid"
        )

    def define_measure(
        self,
        name: str,
        *,
        like: str | None = None,
        cost_file: File | None = None,
        replace: bool = False,
        **settings: Any,
    ) -> str:
        """Add a measure, and return its definition. `settings` are columns of the `measures` table."""
        from isolect.analysis.methods.defining import define_measure

        with changing(self._access) as connection:
            if cost_file:
                from isolect.loaders.costs.storing import load_cost_table

                load_cost_table(connection, settings.setdefault("costs", f"{name} costs"), as_path(cost_file))
            return define_measure(connection, name, like, replace, settings)

    def compare(self, measure: str, speaker: str, hearer: str) -> "pl.DataFrame":
        """List the words behind one mean, for two varieties or two participants."""
        return self.sql("from compare(?, ?, ?)", [measure, speaker, hearer])

    def closer(self, measure: str, reference: str, x: str, y: str) -> "pl.DataFrame":
        """Test, paired by concept, whether x or y is closer to the reference, with that as speaker and as hearer."""
        return self.sql("from closer(?, ?, ?, ?)", [measure, reference, x, y])

    def report(self, output: File, *, templates: File | None = None, sections: Sequence[File] = ()) -> Path:
        """Write the HTML report, first computing whatever is stale or lacking.

        Files in the folder `templates` replace isolect's own, and each `.sql` file of `sections` adds a table.
        """
        from isolect.reports.pages.report import write_report

        bring_up_to_date(self._access, (*freshness.OF_MEASURES, *freshness.OF_SOUND))
        with self._access.reading() as connection:
            self._access.provide_functions(connection)
            freshness.set_checked(connection, True)
            template_folder = as_path(templates) if templates else None
            return write_report(connection, self.path, as_path(output), template_folder, list(map(as_path, sections)))

    def export(
        self,
        name_or_query: str,
        output: File,
        measure: str | None = None,
        *,
        level: str | None = None,
        directions: str | None = None,
    ) -> "Exported":
        """Write a table, view, query, matrix, tree, figure or the word list, in the format that the ending names."""
        from isolect.reports.exports import Request, export, query_behind

        request = Request(name_or_query, as_path(output), measure, level, directions)
        with self._access.reading() as connection:
            query = query_behind(connection, request)
            names = querying.names_reached(connection, query)
        bring_up_to_date(self._access, querying.kinds_read(names), measure)
        with self._access.reading() as connection:
            user_sql.prepare(self._access, connection, query)
            freshness.set_checked(connection, not freshness.stale_jobs(connection))
            if request.kind == "figure":
                self._access.provide_functions(connection)
            spans = {}
            if request.kind == "textgrids":
                from isolect.analysis.sound.vowels.recorded import spans_in_textgrids

                spans = spans_in_textgrids(connection, self.path.parent)
            return export(connection, self.path, request, "word_pairs" in names, spans)

    def formants(
        self, *, again: bool = False, normalisation: str | None = None, forget_corrections: bool = False
    ) -> "Formants":
        """Measure the vowels of the recorded words that are new or have changed or, `again`, of all."""
        from isolect.analysis.sound.vowels import summary
        from isolect.analysis.sound.vowels.measuring import measure_words

        with changing(self._access) as connection:
            summary.require_sound(connection)
            if forget_corrections:
                summary.forget_corrections(connection)
            summary.choose_normalisation(connection, normalisation)
            n_measured = measure_words(connection, self.path.parent, again)
            return summary.summarise(connection, self.path.parent, n_measured, freshness.drop_outdated(connection))

    def phones(self, phones: Names = (), *, seed: int = 1) -> str:
        """Train and test the phone classifiers, on the named phones or on all that are common enough."""
        from isolect.analysis.sound.phones.classifying import run_phones
        from isolect.analysis.sound.phones.summary import phone_lines
        from isolect.analysis.sound.vowels.measuring import measure_words
        from isolect.analysis.sound.vowels.summary import require_sound

        with changing(self._access) as connection:
            require_sound(connection)
            measure_words(connection, self.path.parent)
            notes = run_phones(connection, self.path.parent, as_list(phones), as_seed(seed))
            return "\n  ".join([*phone_lines(connection), *notes])

    def name_clip(self, clip: File, example: File | None = None, *, rule_set: str = "arabic") -> "Named":
        """Name a clip's two phones and the rule that applies, and write an `example` of the result as a WAV file."""
        from isolect.analysis.rules.rule_sets import engine_for
        from isolect.analysis.sound.phones.clips import name_clip, write_example
        from isolect.reports.outputs import output_file

        example = as_path(example) if example else None
        if example and (example.suffix.lower() != ".wav" or example.resolve() == as_path(clip).resolve()):
            raise IsolectError(f"{example}: the example needs a name of its own that ends in .wav.")
        bring_up_to_date(self._access, ("phones",))
        if self.sql("from runs where kind = 'phones'").is_empty():
            self.phones()
        with self._access.reading() as connection:
            named = name_clip(connection, as_path(clip), engine_for(connection, rule_set))
            if example:
                try:
                    with output_file(connection, self.path, example) as draft:
                        said = write_example(connection, self.path.parent, named.surface, draft)
                except IsolectError as error:
                    raise IsolectError(f"{named}\n{error}") from None
                named.lines.append(f"{example}: {said}")
            return named

    def diphthongs(
        self,
        names: Names = (),
        *,
        add: Names = (),
        veto: Names = (),
        seed: int = 1,
    ) -> str:
        """Try replacing the named diphthongs; with none named, each in turn and then all at once."""
        from isolect.analysis.sound.diphthongs.replacing import run_diphthongs
        from isolect.analysis.sound.diphthongs.summary import diphthong_lines

        with changing(self._access) as connection:
            notes = run_diphthongs(
                connection, self.path.parent, as_list(names), as_list(add), as_list(veto), as_seed(seed)
            )
            steps.bring_up_to_date(connection, self.path.parent, ("diphthongs",))
            return "\n".join(filter(None, [*diphthong_lines(connection), *notes, freshness.drop_outdated(connection)]))

    def elicit(
        self,
        output: File,
        *,
        variety: str,
        participant: str,
        follow_up: bool = False,
        swadesh: bool = False,
        concepts: Names = (),
        repetitions: int = 3,
    ) -> str:
        """Write the prompter for one participant. Without concepts, or a study yet, it has the Swadesh list."""
        from isolect.reports.pages.prompter import write_prompter

        # Without a study, an empty one stands in and is thrown away.
        block = self._access.reading() if self.path.exists() else self._access.writing(create=True, keep=False)
        said = ""
        with block as connection:
            said += write_prompter(
                connection,
                self.path,
                as_path(output),
                variety,
                participant,
                follow_up=follow_up,
                swadesh=swadesh,
                concepts=as_list(concepts),
                repetitions=repetitions,
            )
        return said

    def segment(
        self,
        recording: File,
        log: File,
        textgrid: File | None = None,
        *,
        variety: str | None = None,
        participant: str | None = None,
        profile: Names | None = None,
    ) -> "Segmented":
        """Cut a session's recording into words by its log, store them, and write a TextGrid for review."""
        from isolect.loaders.options import Options
        from isolect.loaders.sessions.storing import load_session
        from isolect.reports.exports.textgrids import write_one_textgrid

        if textgrid and as_path(textgrid).exists():
            raise IsolectError(
                f"{textgrid} exists, and may hold corrections. Load and remove it, or choose another name."
            )
        options = Options(
            variety=variety, participant=participant, profile=tuple(as_list(profile)) if profile else None
        )
        with self._access.writing(create=True) as connection:
            session = load_session(connection, self.path.parent, as_path(recording), as_path(log), options)
            with freshness.unchecked(connection):  # The new words have yet to be measured.
                written = write_one_textgrid(
                    connection, self.path, session.recording, as_path(textgrid) if textgrid else None
                )
        session.lines.append(f"To review in Praat, and then load: {written}")
        return session

    def listen(self, output: File, *, variety: str | None = None, participant: str | None = None) -> str:
        """Write a page with every form and its recordings to play."""
        from isolect.analysis.sound.audio.samples import samples_or_problem
        from isolect.reports.pages.listening import write_listening_page

        take_in_edits(self._access)
        with self._access.reading() as connection:
            return write_listening_page(
                connection, self.path, as_path(output), samples_or_problem, variety, participant
            )
