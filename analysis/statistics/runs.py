"""Computing and storing the statistics of one measure at one level."""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from duckdb import DuckDBPyConnection as Connection
from scipy.spatial.distance import squareform

from isolect.analysis.arrays import Floats, Ints
from isolect.analysis.comparing.by_concept import in_blocks
from isolect.analysis.freshness import Run
from isolect.analysis.measures.settings import Measure
from isolect.analysis.methods.cosine import FeatureContributions
from isolect.analysis.statistics import scaling
from isolect.analysis.statistics.choices import LINKAGE_NAMES, read_choices
from isolect.analysis.statistics.clustering import Tree
from isolect.analysis.statistics.contributions import around, contributions_of
from isolect.analysis.statistics.information import mutual_information
from isolect.analysis.statistics.mantel import mantel
from isolect.analysis.statistics.reliability import Correlations, alpha_curve, both_directions
from isolect.analysis.words.lects import names_of
from isolect.schema.progress import progress
from isolect.schema.statements import Queries, append, column, staged
from isolect.schema.wording import counted, listed

QUERIES = Queries("isolect.analysis.statistics")
# Resampled distances held at once. More resamples than fit take another pass over the words.
MOST_RESAMPLED_CELLS = 250_000_000
MOST_CURVES = 8
MOST_INFORMATION_ROWS = 2_500_000


def run_statistics(connection: Connection, measure: Measure, run: Run) -> str:
    """Compute and store all the statistics of a measure. Returns a summary for the user."""
    choices, level = read_choices(connection), run.job.level
    settings = f"{measure}, resamples={choices.resamples}, permutations={choices.permutations}"
    work = _Run(connection, measure, level, run.record(connection, settings, measure.seed))
    work.structure()
    work.information()
    work.around_reference()
    if level == "variety":
        work.validate()
    return " ".join(work.said)


class _Run:
    def __init__(self, connection: Connection, measure: Measure, level: str, run_id: int) -> None:
        self._connection, self._measure, self._level, self._run_id = connection, measure, level, run_id
        self._choices = read_choices(connection)
        self._source = contributions_of(connection, measure, level)
        self._names = names_of(connection, level)
        self._means = self._square(QUERIES.arrow(connection, "means", measure=measure.measure, level=level))
        # Rounded, so that the last digits of a sum cannot break a tie.
        self._averaged = ((self._means + self._means.T) / 2).round(12)
        self.said: list[str] = []

    def structure(self) -> None:
        """Reliability, clusters and scaling."""
        lects = _complete(self._averaged)
        lect_ids = self._source.lect_ids
        if left_out := [self._names[lect_id] for lect_id in np.delete(lect_ids, lects).tolist()]:
            lack = "variants or of known features" if self._measure.method == "cosine" else "words"
            names = listed(left_out, len(left_out))
            self._note("clusters", f"Not clustered or scaled, for lack of {lack} shared with some others: {names}.")
        distances = squareform(self._averaged[np.ix_(lects, lects)], checks=False)
        trees = [Tree(distances, linkage) for linkage in LINKAGE_NAMES] if len(lects) >= 3 else []
        correlations = Correlations(self._source.n_items)
        for resampled in self._resample(lects, correlations, self._choices.resamples if trees else 0):
            # Where a resample has none of the concepts that two lects share, their own distance stands in.
            resampled = np.where(np.isnan(resampled), distances, np.maximum(resampled, 0))
            for tree in trees:
                tree.add_resample(resampled)
        self._reliability(correlations)
        if not trees:
            self._note("clusters", "Clusters and scaling take three lects that all share words.")
            return
        for tree in trees:
            self._store("stat_merges", tree.merges(), linkage=tree.linkage)
            self._store("stat_clusters", tree.cuts(lect_ids[lects]), linkage=tree.linkage)
        self._scale(distances, lect_ids[lects])

    def _resample(self, lects: Ints, correlations: Correlations, resamples: int) -> Iterator[Floats]:
        """Distances between `lects` under resampled concepts. The first pass also adds every pair to `correlations`."""
        n_items, n_lects = self._source.n_items, len(self._means)
        draws = self._random(0).multinomial(n_items, np.full(n_items, 1 / n_items), resamples).astype(np.float64)
        a, b = np.triu_indices(n_lects, 1)
        kept = np.isin(a, lects) & np.isin(b, lects)
        per_pass = max(MOST_RESAMPLED_CELLS // len(kept), 1)
        for first in range(0, max(resamples, 1), per_pass):
            weights = draws[first : first + per_pass]
            found = np.empty((len(weights), len(kept)), np.float32)
            with progress(f"{self._measure.measure}: resampling", len(kept)) as done:
                for block, contributions in in_blocks(self._source, np.arange(n_lects)):
                    if first == 0:
                        correlations.add(contributions)
                    found[:, block] = both_directions(*(weights @ contributions))
                    done(block.stop)
            with progress(f"{self._measure.measure}: clustering", len(found)) as done:
                for number, distances in enumerate(found, 1):
                    yield distances[kept].astype(np.float64)
                    done(number)

    def _reliability(self, correlations: Correlations) -> None:
        curve = alpha_curve(correlations.matrix(), self._random(1))
        if curve is None:
            self._note(
                "reliability",
                "Cronbach's α takes three lects, and two concepts whose distances vary and do not cancel out.",
            )
            return
        table = pa.table(curve)
        self._store("stat_reliability", table)
        [whole] = table[-1:].to_pylist()
        self.said.append(f"Cronbach's α is {whole['alpha']:.2f}.")
        if unused := self._source.n_items - whole["n_concepts"]:
            item = "feature" if self._measure.method == "cosine" else "concept"
            self._note("reliability", f"Not in α, being constant or too rarely answered: {counted(unused, item)}.")

    def _scale(self, distances: Floats, lect_ids: Ints) -> None:
        start, order = scaling.classical(distances), scaling.RankOrder(distances)
        with progress(f"{self._measure.measure}: scaling", 2) as done:
            for dimensions in (2, 3):
                first = start[:, :dimensions]
                for method, points in (("classical", first), ("nonmetric", order.nonmetric(first))):
                    table = pa.table({"lect_id": lect_ids} | dict(zip("xyz", points.T, strict=False)))
                    self._store("stat_scaling", table, method=method, dimensions=dimensions, **order.figures(points))
                done(dimensions - 1)

    def information(self) -> None:
        """For a feature table: overall, and within the clusters of complete link."""
        if not isinstance(source := self._source, FeatureContributions):
            return
        QUERIES.run(
            self._connection, "add_features", run_id=self._run_id, measure=self._measure.measure, level=self._level
        )
        query = """select k, cluster, list(lect_id) from stat_clusters
            where run_id = ? and linkage = 'complete' and k > 1 group by k, cluster order by k, cluster"""
        clusters = [(1, 1, source.lect_ids), *self._connection.execute(query, [self._run_id]).fetchall()]
        with progress(f"{self._measure.measure}: mutual information", len(clusters)) as done:
            for number, (k, cluster, members) in enumerate(clusters, 1):
                if k > 1 and k * (k + 1) * source.n_items**2 / 4 > MOST_INFORMATION_ROWS:
                    self._note(
                        "information",
                        f"With this many features, mutual information stops at {counted(k - 1, 'cluster')}.",
                    )
                    return
                inside = np.isin(source.lect_ids, members)
                rows = mutual_information(source.layers[:, :, inside], source.known[:, inside])
                self._store("stat_information", rows, k=k, cluster=cluster)
                done(number)

    def around_reference(self) -> None:
        """Rankings from the reference variety, and convergence from it or else from the most central lect."""
        lect_ids = self._source.lect_ids
        is_reference = (lect_ids == self._choices.reference_id) & (self._level == "variety")
        filled = np.where(np.isnan(self._averaged), np.nanmax(self._averaged, initial=0) + 1, self._averaged)
        centre = int(is_reference.argmax() if is_reference.any() else filled.sum(axis=1).argmin())
        others = np.argsort(filled[centre], kind="stable")[: np.isfinite(self._averaged[centre]).sum()]
        if not len(others):
            self._note("rankings", f'"{self._names[int(lect_ids[centre])]}" shares no words with any other.')
            return
        spread = others[np.unique(np.linspace(0, len(others) - 1, MOST_CURVES).round().astype(int))]
        steps = [("add_convergence", spread), *[("add_rankings", np.sort(others))] * int(is_reference.any())]
        for step, chosen in steps:
            with staged(self._connection, observations=around(self._source, centre, chosen, self._names)):
                values = {"run_id": self._run_id, "reference_id": int(lect_ids[centre]), "seed": self._measure.seed}
                QUERIES.run(self._connection, step, **values)

    def validate(self) -> None:
        for matrix in column(self._connection, "select distinct matrix from outside_matrices order by matrix"):
            query = "select speaker_id, hearer_id, value from outside_matrices where matrix = ?"
            theirs = self._square(self._connection.sql(query, params=[matrix]).to_arrow_table())
            # A pair that the outside matrix has in one direction only is averaged over that one.
            averaged = np.where(
                np.isnan(theirs), theirs.T, np.where(np.isnan(theirs.T), theirs, (theirs + theirs.T) / 2)
            )
            treatments = {"averaged": (self._averaged, averaged)}
            if not np.array_equal(theirs, theirs.T, equal_nan=True):
                treatments["directional"] = (self._means, theirs)
            for directions, squares in treatments.items():
                row = mantel(*squares, self._choices.permutations, self._random(2))
                self._store("stat_validation", pa.Table.from_pylist([row]), matrix=matrix, directions=directions)
                if directions == "averaged":
                    figure = row["note"] or f"r = {row['r']:.2f}, p = {row['p_value']:.3f}"
                    self.said.append(f"Against {matrix}: {figure}.")

    def _square(self, cells: pa.Table) -> Floats:
        """From speaker_id, hearer_id and value; NaN elsewhere, and on the diagonal."""
        lect_ids = pa.array(self._source.lect_ids)
        square = np.full((len(lect_ids) + 1,) * 2, np.nan)  # The last row and column take what is no lect.
        a, b = (pc.index_in(ids.cast(pa.int64()), lect_ids).fill_null(-1).to_numpy() for ids in cells.columns[:2])
        square[a, b] = cells["value"].to_numpy()
        np.fill_diagonal(square, np.nan)
        return square[:-1, :-1]

    def _random(self, purpose: int) -> np.random.Generator:
        """A stream for each purpose, so that changing one choice leaves the other statistics as they were."""
        return np.random.default_rng([self._measure.seed, purpose])

    def _store(self, table: str, rows: pa.Table, **constants: object) -> None:
        append(self._connection, table, rows, run_id=self._run_id, **constants)

    def _note(self, topic: str, note: str) -> None:
        self._store("stat_notes", pa.table({"topic": [topic], "note": [note]}))
        self.said.append(note)


def _complete(square: Floats) -> Ints:
    """Lects among which every pair has a distance, found by dropping the one with the most gaps, again and again."""
    gaps, kept = np.isnan(square) & ~np.eye(len(square), dtype=bool), np.ones(len(square), bool)
    counts = gaps.sum(axis=1)
    while (counts * kept).any():
        worst = (counts * kept).argmax()
        kept[worst] = False
        counts -= gaps[worst]
    return np.flatnonzero(kept)
