"""Queries and steps that the quick and the slow tests of the store share."""

import duckdb

COUNT = "select count(*) from forms"


def list_of(write, variety):
    """Write a list of one word for a variety."""
    return write(f"variety,concept,form\n{variety},dog,kalb\n", f"{variety}.csv")


CORRECTION = "update elicitations set form = 'mənxiːr' where form = 'mənxaːr'"
EDITS = "select action, column_name, old, new, applies from edits"


def with_column(text, heading, value):
    """A CSV text with one more column, which has the same value in every row."""
    first, *rest = text.splitlines()
    return "\n".join([f"{first},{heading}", *(f"{line},{value}" for line in rest)])


def contents(path):
    """The rows of every table, read by plain DuckDB so that the study is not upgraded."""
    with duckdb.connect(path, read_only=True) as connection:
        tables = connection.sql("select table_name from duckdb_tables()").fetchall()
        return {table: connection.sql(f"from {table} order by all").fetchall() for (table,) in tables}


FORMS = "select variety, concept, form from forms order by all"


def mean(study, speaker, hearer, measure="lexical"):
    """Run the measure, and return one cell's mean and number of concepts."""
    study.analyze(measure)
    query = "select mean, n_concepts from variation where measure = ? and speaker = ? and hearer = ?"
    return study.sql(query, [measure, speaker, hearer]).row(0)


def traces(study, *texts):
    """The texts that stand in some table, or in the file's bytes."""
    with duckdb.connect(study.path, read_only=True) as connection:
        tables = connection.sql("select table_name from duckdb_tables()").fetchall()
        stored = str([connection.sql(f"from {table}").fetchall() for (table,) in tables])
    data = study.path.read_bytes()
    return [text for text in texts if text in stored or text.encode() in data]
