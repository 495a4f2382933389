"""What the statistics of one measure share. Each part is worked out when the first of them asks for it."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from duckdb import DuckDBPyConnection as Connection
from scipy.spatial.distance import squareform

from isolect.analysis.arrays import Floats, Ints
from isolect.analysis.comparing.by_concept import Contributions, in_blocks
from isolect.analysis.measures.measure import Measure
from isolect.analysis.statistics.choices import read_choices
from isolect.analysis.statistics.reliability import Correlations, both_directions
from isolect.analysis.words.lects import names_of
from isolect.analysis.words.lexicon import lects_at
from isolect.schema.progress import progress
from isolect.schema.statements import Queries, append

QUERIES = Queries("isolect.analysis.statistics")
# Resampled distances held at once. More resamples than fit take another pass over the words.
MOST_RESAMPLED_CELLS = 250_000_000
FEWEST_TO_GROUP = 3


class Purpose(IntEnum):
    """Each has a random stream of its own, so that changing one choice leaves the other statistics as they were."""

    RESAMPLING = 0
    SUBSETS = 1
    PERMUTING = 2


@dataclass
class Results:
    """Where one statistic puts its rows, and what it has to tell the user."""

    connection: Connection
    run_id: int
    said: list[str] = field(default_factory=list)

    def store(self, table: str, rows: pa.Table, **constants: object) -> None:
        append(self.connection, table, rows, run_id=self.run_id, **constants)

    def note(self, topic: str, note: str) -> None:
        """Store and say why something is missing or left out."""
        self.store("stat_notes", pa.table({"topic": [topic], "note": [note]}))
        self.said.append(note)


class Groundwork:
    """`wanted` names the statistics that are about to be computed."""

    def __init__(self, connection: Connection, measure: Measure, level: str, wanted: Collection[str]) -> None:
        self.connection, self.measure, self.level = connection, measure, level
        self.choices = read_choices(connection)
        self.lect_ids = lects_at(connection, level)
        self.names = names_of(connection, level)
        self._wanted = wanted
        self._correlations: Correlations | None = None

    @cached_property
    def contributions(self) -> Contributions:
        return self.measure.method.contributions(self.connection, self.measure, self.level)

    @cached_property
    def means(self) -> Floats:
        """The square of means from each speaker to each hearer."""
        return self.square_of(QUERIES.arrow(self.connection, "means", measure=self.measure.measure, level=self.level))

    @cached_property
    def averaged(self) -> Floats:
        """The square of the means of both directions, rounded so that the last digits of a sum cannot break a tie."""
        return ((self.means + self.means.T) / 2).round(12)

    @cached_property
    def complete(self) -> Ints:
        """The places of varieties among which every pair has a distance.

        They are found by dropping the one with the most gaps, again and again.
        """
        gaps = np.isnan(self.averaged) & ~np.eye(len(self.averaged), dtype=bool)
        kept, n_gaps = np.ones(len(gaps), bool), gaps.sum(axis=1)
        while n_gaps[kept].any():
            worst = np.where(kept, n_gaps, 0).argmax()
            kept[worst] = False
            n_gaps -= gaps[worst]
        return np.flatnonzero(kept)

    @cached_property
    def distances(self) -> Floats:
        """The distances between the `complete` varieties, in scipy's condensed order."""
        condensed: Floats = squareform(self.averaged[np.ix_(self.complete, self.complete)], checks=False)
        return condensed

    def resampled_distances(self, n_resamples: int) -> Iterator[Floats]:
        """Yield `distances` again and again, each time under concepts that were drawn with replacement."""
        n_items, n_lects = self.contributions.n_items, len(self.lect_ids)
        draws = self.random(Purpose.RESAMPLING).multinomial(n_items, np.full(n_items, 1 / n_items), n_resamples)
        a, b = np.triu_indices(n_lects, 1)
        is_kept = np.isin(a, self.complete) & np.isin(b, self.complete)
        per_pass = max(MOST_RESAMPLED_CELLS // len(is_kept), 1)
        for first in range(0, n_resamples, per_pass):
            resampled = self._pass_over_concepts(draws[first : first + per_pass].astype(np.float64))
            with progress(f"{self.measure.measure}: clustering", len(resampled)) as done:
                for number, distances in enumerate(resampled, 1):
                    yield distances[is_kept].astype(np.float64)
                    done(number)

    def correlations(self) -> Correlations:
        """How the concepts' distances go together. If the concepts were resampled, that pass has found it already."""
        if self._correlations is None:
            self._pass_over_concepts(np.zeros((0, self.contributions.n_items)))
        assert self._correlations
        return self._correlations

    def _pass_over_concepts(self, weights: Floats) -> Floats:
        """Work out every pair's distance under each row of weights. It is the dearest step of all the statistics."""
        n_lects = len(self.lect_ids)
        correlations = None
        if self._correlations is None and "reliability" in self._wanted:
            correlations = self._correlations = Correlations(self.contributions.n_items)
        distances = np.empty((len(weights), n_lects * (n_lects - 1) // 2), np.float32)
        with progress(f"{self.measure.measure}: resampling", distances.shape[1]) as done:
            for block, contributions in in_blocks(self.contributions, np.arange(n_lects)):
                if correlations:
                    correlations.add(contributions)
                distances[:, block] = both_directions(*(weights @ contributions))
                done(block.stop)
        return distances  # type: ignore[return-value]  # Single precision halves the largest array.

    def square_of(self, cells: pa.Table) -> Floats:
        """Lay out rows of speaker_id, hearer_id and value as a square, with NaN elsewhere and on the diagonal."""
        lect_ids = pa.array(self.lect_ids)
        square = np.full((len(lect_ids) + 1,) * 2, np.nan)  # The last row and column take ids that are not compared.
        a, b = (pc.index_in(ids.cast(pa.int64()), lect_ids).fill_null(-1).to_numpy() for ids in cells.columns[:2])
        square[a, b] = cells["value"].to_numpy()
        np.fill_diagonal(square, np.nan)
        return square[:-1, :-1]

    def random(self, purpose: Purpose) -> np.random.Generator:
        return np.random.default_rng([self.measure.seed, int(purpose)])
