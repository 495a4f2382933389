"""Reading what a study holds, in shapes that are easy to compare."""

import re
from collections import defaultdict
from html import unescape

import duckdb
import numpy as np


def forms(study, columns=""):
    """The variety, concept and form of every response, with any further columns, sorted."""
    return sorted(study.sql(f"select variety, concept, nfc_normalize(form), {columns} from forms").rows())


# The columns of `variation` that `naive.cell` restates.
CELL = "mean, ci_low, ci_high, word_ci_low, word_ci_high, n_words, n_concepts"


CUTS = """select concept, round, repetition, start, "end" from forms where audio is not null order by start"""


def assert_right(study, spans):
    """Check that a session's cuts lie within 0.2 s of the true spans of its words."""
    cuts = study.sql(CUTS)["start", "end"].to_numpy()
    assert cuts.shape == np.shape(spans)
    assert np.abs(cuts - spans).max() < 0.2


# Views that have rows for a measure once its statistics are computed.
VIEWS = (
    "asymmetry",
    "reliability_curve",
    "dendrograms",
    "clusters",
    "mds",
    "validation",
    "rankings",
    "convergence_curves",
)


SETS = "select variety, concept, cognate_sets, judged_by from judged_forms order by all"


def partition(study):
    """The cognate sets in use, each as its concept and varieties, whatever it is called."""
    groups = defaultdict(set)
    for variety, concept, labels, _ in study.sql(SETS).rows():
        groups[concept, tuple(labels or ())].add(variety)
    return {(concept, frozenset(members)) for (concept, _), members in groups.items()}


def contents(study):
    """The rows of every table, by table."""
    tables = study.sql("select table_name from duckdb_tables() where not temporary")["table_name"]
    with duckdb.connect(study.path, read_only=True) as connection:
        return {table: connection.sql(f"from {table} order by all").pl().rows() for table in tables}


# One cell of a study of WORDS.
MEAN = "select mean from variation where (measure, speaker, hearer) = ('lexical', 'B', 'A')"


def text_of(page):
    """What a reader sees of an HTML page."""
    return unescape(re.sub(r"<script.*?</script>|<style.*?</style>|<[^>]+>", " ", page, flags=re.S))
