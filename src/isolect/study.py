"""The Python interface: the same verbs as the command line."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from isolect.analysis import freshness, steps
from isolect.analysis.functions import querying
from isolect.schema.errors import IsolectError
from isolect.schema.statements import column
from isolect.sound_verbs import SoundVerbs
from isolect.study_file import File, as_list, as_path, as_seed

if TYPE_CHECKING:
    import polars as pl

    from isolect.analysis.cognates.summary import Cognates
    from isolect.loaders.summary import Loaded
    from isolect.reports.exports import Exported


class Study(SoundVerbs):
    """A word list and its results, in one DuckDB file.

    >>> with Study("dialects.duckdb") as study:
    ...     study.load("words.csv")
    ...     study.analyze()
    ...     study.sql("from variation where measure = 'lexical'")

    Each call is one transaction, and a mistake in its input raises `IsolectError`. Inside `with`, the file
    stays open between calls, which is faster but locks other programs out.
    """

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
                steps.bring_up_to_date(connection, self.path.parent)
        return loaded

    def remove(self, *, source: File | Sequence[File] | None = None, variety: str | Sequence[str] | None = None) -> str:
        """Take out what files brought, or varieties, leaving nothing of them in the study. Returns what was removed."""
        from isolect.loaders.store.removing import remove

        files = [source] if isinstance(source, str | PathLike) else list(source or ())
        with self._changing() as connection:
            return remove(
                connection,
                self.path.parent,
                [_source(file) for file in files],
                as_list(() if variety is None else variety),
            )

    def check(self) -> "pl.DataFrame":
        """Likely slips in the transcriptions, names, coverage and cognate coding, each with its cell."""
        self._bring_up_to_date(())
        return self.sql("from problems()")

    def analyze(self, measures: str | Sequence[str] | None = None, level: str = "variety") -> steps.Analysis:
        """Run the named measures or, by default, the usual ones that the data allows and any that are stale."""
        with self._changing() as connection:
            steps.bring_up_to_date(connection, self.path.parent)
            analysis = steps.analyze(connection, [measures] if isinstance(measures, str) else measures, level)
            freshness.set_checked(connection, analysis.none_stale)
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
    ) -> steps.Analysis:
        """Compute the statistics of the named measures, or of all that have been run. The choices are remembered."""
        from isolect.analysis.statistics.choices import change_choices

        with self._changing() as connection:
            steps.bring_up_to_date(connection, self.path.parent)
            counts = {"n_clusters": clusters, "resamples": resamples, "permutations": permutations}
            change_choices(connection, reference, linkage=linkage, **counts)
            return steps.statistics(connection, [measures] if isinstance(measures, str) else measures, level)

    def cognates(self, *, threshold: float | None = None, seed: int | None = None) -> "Cognates":
        """Suggest cognate sets. Measures use them for the forms that no expert has judged."""
        from isolect.analysis.cognates.detection import detect
        from isolect.analysis.cognates.summary import choose, summarise

        with self._changing() as connection:
            choose(connection, threshold, seed and as_seed(seed))
            detect(connection)
            return summarise(connection, freshness.drop_outdated(connection))

    def forget_cognates(self) -> str:
        """Drop the automatic cognate sets. Reviews stay."""
        from isolect.analysis.cognates.summary import forget

        with self._changing() as connection:
            forget(connection)
            return f"The study has no automatic cognates now. {freshness.drop_outdated(connection)}".strip()

    def run(
        self,
        *files: File,
        measures: str | Sequence[str] | None = None,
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
            said += [self.cognates()] if detect_cognates else []
            if not measures and steps.has_only_sound(connection, level):
                return [*said, f"No measure was run: that takes the word lists of more than one {level}."]
            return [*said, self.analyze(measures, level)]

    def rules(self, word: str | Sequence[str], rule_set: str = "arabic") -> "pl.DataFrame":
        """A word's derivation: a row for itself, and one for each rule that changes it. The last is its surface."""
        return self.sql("from derivation(?, ?)", [word, rule_set])

    def define_rules(self, name: str, text: str = "", *, file: File | None = None) -> str:
        """Keep a rule set, from text or a file with a rule on each line. It replaces any set of that name."""
        from isolect.analysis.rules.rule_sets import define_rules
        from isolect.loaders.sheets.grid import read_text

        with self._changing() as connection:
            said = define_rules(
                connection, name, read_text(as_path(file), str(file)) if file else text, str(file or name)
            )
            return f"{said} {freshness.drop_outdated(connection)}".strip()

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
        from isolect.analysis.methods.defining import define_measure

        with self._changing() as connection:
            if cost_file:
                from isolect.loaders.cost_table import load_cost_table

                load_cost_table(connection, settings.setdefault("costs", f"{name} costs"), as_path(cost_file))
            return define_measure(connection, name, like, replace, settings)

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

        self._bring_up_to_date((*freshness.OF_MEASURES, *freshness.OF_SOUND))
        with self._access.reading() as connection:
            self._access.provide_functions(connection)
            freshness.set_checked(connection, True)
            own = (as_path(templates) if templates else None, [as_path(section) for section in sections])
            return write_report(connection, self.path, as_path(output), *own)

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
        self._bring_up_to_date(querying.kinds_read(names), measure)
        with self._access.reading() as connection:
            self._prepare(connection, query)
            freshness.set_checked(connection, not freshness.stale_jobs(connection))
            if request.kind == "figure":
                self._access.provide_functions(connection)
            spans = {}
            if request.kind == "textgrids":
                from isolect.analysis.sound.vowels.recorded import spans_in_textgrids

                spans = spans_in_textgrids(connection, self.path.parent)
            return export(connection, self.path, request, "word_pairs" in names, spans)


def _source(file: File) -> str:
    """A Path would spoil the two slashes of a URL."""
    return file if isinstance(file, str) and "://" in file else str(as_path(file))
