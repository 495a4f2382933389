"""The Python interface: the same verbs as the command line."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from duckdb import DuckDBPyRelation as Relation

from isolect.access import Access
from isolect.analysis import querying
from isolect.analysis.inventory import apply_corrections
from isolect.analysis.renewing import inputs_are_outdated, renew_inputs
from isolect.schema import results
from isolect.schema.errors import IsolectError
from isolect.schema.queries import column
from isolect.schema.wording import counted

if TYPE_CHECKING:
    import polars as pl

    from isolect.analysis.analyze import Analysis
    from isolect.analysis.cognates.summary import Cognates
    from isolect.analysis.speech.clips import Named
    from isolect.analysis.speech.summary import Formants
    from isolect.loaders.summary import Loaded
    from isolect.reports.exports import Exported

File = str | PathLike[str]
Parameters = Sequence[object] | Mapping[str, object] | None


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
        self.path = _path(path)
        self._access = Access(self.path)

    def __enter__(self) -> Self:
        self._access.keep_open = True
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"Study({str(self.path)!r})"

    def close(self) -> None:
        self._access.keep_open = False
        self._access.close()

    @contextmanager
    def transaction(self) -> Iterator[Self]:
        """Make several calls one change: if any fails, the study stays as it was, or is not created."""
        with self._access.writing(create=True):
            yield self

    def load(self, *files: File, dry_run: bool = False, **options: Any) -> "list[Loaded]":
        """Add files or URLs, creating the study if need be. A file that was loaded before is brought up to date.

        `options` are those of the command, such as `profile="xsampa"`. A `dry_run` says the same, and changes nothing.
        """
        from isolect.loaders.loading import load
        from isolect.loaders.options import Options

        loaded: list[Loaded] = []
        with self._access.writing(create=True, keep=not dry_run) as connection:
            loaded += load(connection, self.path.parent, [_source(file) for file in files], Options(**options))
            if not dry_run and any(one.corrects for one in loaded):
                renew_inputs(connection, self.path.parent)
        return loaded

    def remove(self, *, source: File | None = None, variety: str | None = None) -> str:
        """Take out what one file brought, or one variety. Returns what was removed."""
        from isolect.loaders.removing import remove

        with self._access.writing() as connection:
            return remove(connection, self.path.parent, None if source is None else _source(source), variety)

    def check(self) -> "pl.DataFrame":
        """Likely slips in the transcriptions, names, coverage and cognate coding, each with its cell."""
        self._bring_up_to_date(())
        return self.sql("from problems()")

    def analyze(self, measures: str | Sequence[str] | None = None, level: str = "variety") -> "Analysis":
        """Run the named measures or, by default, the usual ones that the data allows and any that are stale."""
        from isolect.analysis.analyze import analyze

        with self._access.writing() as connection:
            renew_inputs(connection, self.path.parent)
            analysis = analyze(connection, [measures] if isinstance(measures, str) else measures, level)
        self._access.vouch(analysis.none_stale)
        return analysis

    def statistics(
        self,
        measures: str | Sequence[str] | None = None,
        level: str = "variety",
        *,
        reference: str | None = None,
        linkage: str | None = None,
        clusters: int | None = None,
        resamples: int | None = None,
        permutations: int | None = None,
    ) -> "Analysis":
        """Compute the statistics of the named measures, or of all that have been run. The choices are remembered."""
        from isolect.analysis.analyze import statistics
        from isolect.analysis.statistics.choices import change_choices

        with self._access.writing() as connection:
            renew_inputs(connection, self.path.parent)
            counts = {"n_clusters": clusters, "resamples": resamples, "permutations": permutations}
            change_choices(connection, reference, linkage=linkage, **counts)
            return statistics(connection, [measures] if isinstance(measures, str) else measures, level)

    def formants(
        self, *, again: bool = False, normalisation: str | None = None, forget_corrections: bool = False
    ) -> "Formants":
        """Measure the vowels of the recorded words that are new or have changed or, `again`, of all."""
        from isolect.analysis.speech import summary
        from isolect.analysis.speech.measuring import measure_words

        with self._access.writing() as connection:
            summary.require_sound(connection)
            if forget_corrections:
                summary.forget_corrections(connection)
            summary.choose_normalisation(connection, normalisation)
            n_measured = measure_words(connection, self.path.parent, again)
            return summary.summarise(connection, self.path.parent, n_measured, results.drop_outdated(connection))

    def cognates(self, *, threshold: float | None = None, seed: int | None = None) -> "Cognates":
        """Suggest cognate sets. Measures use them for the forms that no expert has judged."""
        from isolect.analysis.cognates.detection import detect
        from isolect.analysis.cognates.summary import choose, summarise

        with self._access.writing() as connection:
            choose(connection, threshold, seed and _seed(seed))
            detect(connection)
            return summarise(connection, results.drop_outdated(connection))

    def forget_cognates(self) -> str:
        """Drop the automatic cognate sets. Reviews stay."""
        from isolect.analysis.cognates.summary import forget

        with self._access.writing() as connection:
            forget(connection)
            return f"The study has no automatic cognates now. {results.drop_outdated(connection)}".strip()

    def run(
        self,
        *files: File,
        measures: str | Sequence[str] | None = None,
        level: str = "variety",
        detect_cognates: bool = False,
        **options: Any,
    ) -> list[object]:
        """Load the files, measure any recordings and analyse, as one change. Returns what each step says."""
        from isolect.analysis.analyze import has_only_sound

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
            said += [self.cognates()] if detect_cognates else []
            if not measures and has_only_sound(connection, level):
                return [*said, f"No measure was run: that takes the word lists of more than one {level}."]
            return [*said, self.analyze(measures, level)]

    def phones(self, phones: str | Sequence[str] = (), *, seed: int = 1) -> str:
        """Train and test the phone classifiers, on the named phones or on all that are common enough."""
        from isolect.analysis.speech.measuring import measure_words
        from isolect.analysis.speech.model_summaries import phone_lines
        from isolect.analysis.speech.phones import run_phones
        from isolect.analysis.speech.summary import require_sound

        with self._access.writing() as connection:
            require_sound(connection)
            measure_words(connection, self.path.parent)
            notes = run_phones(connection, self.path.parent, _several(phones), _seed(seed))
            return "\n  ".join([*phone_lines(connection), *notes])

    def name_clip(self, clip: File, example: File | None = None, *, rule_set: str = "arabic") -> "Named":
        """Name a clip's two phones and the rule that applies, and write an `example` of the result as a WAV file."""
        from isolect.analysis.rules.rule_sets import engine_for
        from isolect.analysis.speech.clips import name_clip, write_example
        from isolect.reports.outputs import output_file

        if example and (_path(example).suffix.lower() != ".wav" or _path(example).resolve() == _path(clip).resolve()):
            raise IsolectError(f"{example}: the example needs a name of its own that ends in .wav.")
        self._bring_up_to_date(("phones",))
        if self.sql("from runs where kind = 'phones'").is_empty():
            self.phones()
        with self._access.reading() as connection:
            named = name_clip(connection, _path(clip), engine_for(connection, rule_set))
            if example:
                try:
                    with output_file(connection, self.path, _path(example)) as draft:
                        said = write_example(connection, self.path.parent, named.surface, draft)
                except IsolectError as error:
                    raise IsolectError(f"{named}\n{error}") from None
                named.lines.append(f"{example}: {said}")
            return named

    def diphthongs(
        self,
        names: str | Sequence[str] = (),
        *,
        add: str | Sequence[str] = (),
        veto: str | Sequence[str] = (),
        seed: int = 1,
    ) -> str:
        """Try replacing the named diphthongs; with none named, each in turn and then all at once."""
        from isolect.analysis.speech.diphthongs import run_diphthongs
        from isolect.analysis.speech.model_summaries import diphthong_lines
        from isolect.analysis.speech.sound_runs import renew_sound_runs

        with self._access.writing() as connection:
            notes = run_diphthongs(
                connection, self.path.parent, _several(names), _several(add), _several(veto), _seed(seed)
            )
            renew_sound_runs(connection, self.path.parent, ("diphthongs",))
            return "\n".join(filter(None, [*diphthong_lines(connection), *notes, results.drop_outdated(connection)]))

    def rules(self, word: str | Sequence[str], rule_set: str = "arabic") -> "pl.DataFrame":
        """A word's derivation: a row for itself, and one for each rule that changes it. The last is its surface."""
        return self.sql("from derivation(?, ?)", [word, rule_set])

    def define_rules(self, name: str, text: str = "", *, file: File | None = None) -> str:
        """Keep a rule set, from text or a file with a rule on each line. It replaces any set of that name."""
        from isolect.analysis.rules.rule_sets import define_rules
        from isolect.loaders.grid import read_text

        with self._access.writing() as connection:
            count = define_rules(
                connection, name, read_text(_path(file), str(file)) if file else text, str(file or name)
            )
            return f'The set "{name}" has {counted(count, "rule")}. {results.drop_outdated(connection)}'.strip()

    def measures(self) -> "pl.DataFrame":
        """The measures, each with its definition in plain words and its settings."""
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
        from isolect.analysis.measures.defining import define_measure

        with self._access.writing() as connection:
            if cost_file:
                from isolect.loaders.cost_table import load_cost_table

                load_cost_table(connection, settings.setdefault("costs", f"{name} costs"), _path(cost_file))
            return define_measure(connection, name, like, replace, settings)

    def sql(self, query: str, parameters: Parameters = None, *, write: bool = False) -> "pl.DataFrame":
        """The result of the query's last statement. `parameters` fill that statement's `?` or `$name`."""
        with self.execute(query, parameters, write=write) as result:
            frame: pl.DataFrame = result.pl()
        return frame

    @contextmanager
    def execute(self, query: str, parameters: Parameters = None, *, write: bool = False) -> Iterator[Relation]:
        """As `sql`, but yields DuckDB's own relation, to fetch in any form or a part at a time."""
        with self._access.writing() if write else self._access.reading() as connection:
            *earlier, last = querying.statements_in(connection, query)
            for statement in earlier:
                self._access.prepare(connection, statement)
                connection.execute(statement).fetchall()
                if write:
                    apply_corrections(connection)
            self._access.prepare(connection, last)
            yield connection.sql(last, params=parameters)
            if write:
                apply_corrections(connection)

    def why_empty(self, query: str) -> str:
        """What would bring the results that a query reads, if the study lacks any of them."""
        with self._access.reading() as connection:
            return results.what_lacks(connection, querying.names_reached(connection, query))

    def compare(self, measure: str, speaker: str, hearer: str) -> "pl.DataFrame":
        """The words behind one mean, for two varieties or two participants."""
        return self.sql("from compare(?, ?, ?)", [measure, speaker, hearer])

    def closer(self, measure: str, reference: str, x: str, y: str) -> "pl.DataFrame":
        """A paired test of whether x or y is closer to the reference, with that as speaker and as hearer."""
        return self.sql("from closer(?, ?, ?, ?)", [measure, reference, x, y])

    def report(self, output: File, *, templates: File | None = None, sections: Sequence[File] = ()) -> Path:
        """Write the HTML report, first computing whatever is stale or lacking.

        Files in the folder `templates` replace isolect's own, and each `.sql` file of `sections` adds a table.
        """
        from isolect.reports.page import write_report

        self._bring_up_to_date(("measure", "statistics", *results.SOUND_KINDS))
        with self._access.reading() as connection:
            self._access.provide_functions(connection)
            own = (_path(templates) if templates else None, [_path(section) for section in sections])
            return write_report(connection, self.path, _path(output), *own)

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

        request = Request(name_or_query, _path(output), measure, level, directions)
        with self._access.reading() as connection:
            query = query_behind(connection, request)
            names = querying.names_reached(connection, query)
        self._bring_up_to_date(results.kinds_read(names), measure)
        with self._access.reading() as connection:
            self._access.prepare(connection, query)
            if request.kind == "figure":
                self._access.provide_functions(connection)
            return export(connection, self.path, request, reads_words="word_pairs" in names)

    def _bring_up_to_date(self, kinds: Sequence[str], measure: str | None = None) -> None:
        from isolect.analysis.analyze import bring_up_to_date, is_up_to_date
        from isolect.analysis.speech.sound_runs import renew_sound_runs

        with self._access.reading() as connection:
            if is_up_to_date(connection, kinds, measure) and not inputs_are_outdated(connection):
                return
        with self._access.writing() as connection:
            renew_inputs(connection, self.path.parent)
            renew_sound_runs(connection, self.path.parent, [kind for kind in kinds if kind in results.SOUND_KINDS])
            bring_up_to_date(connection, kinds, measure)


def _several(names: str | Sequence[str]) -> list[str]:
    return [names] if isinstance(names, str) else list(names)


def _seed(seed: int) -> int:
    if not 0 <= seed < 2**31:
        raise IsolectError(f"The seed is {seed}, but must be a whole number from 0 to {2**31 - 1}.")
    return seed


def _path(file: File) -> Path:
    return Path(file).expanduser()


def _source(file: File) -> str:
    """A Path would spoil the two slashes of a URL."""
    return file if isinstance(file, str) and "://" in file else str(_path(file))
