"""The results of one measure as a matrix, a tree or a figure."""

from pathlib import Path

from duckdb import DuckDBPyConnection as Connection

from isolect.reports.exports.matrices import quoted, write_matrix
from isolect.reports.exports.request import Request
from isolect.reports.panels.declarations import NO_STATISTICS, Figure, Part
from isolect.reports.panels.of_measures.groups import LINKAGES
from isolect.reports.panels.registry import FIGURES
from isolect.reports.panels.subject import Missing, Subject, analysed_subjects
from isolect.schema.errors import IsolectError
from isolect.schema.wording import listed, suggestion

PRINT_PPI = 300


def figure_named(name: str) -> Figure:
    if name not in FIGURES:
        raise IsolectError(f'There is no figure "{name}". {suggestion(name, FIGURES)}')
    return FIGURES[name]


def write_result(connection: Connection, request: Request, path: Path) -> str:
    """Write the matrix, tree or figure that is asked for to `path`, and say what it holds."""
    try:
        if request.kind == "figure":
            figure = figure_named(request.what)
            return _write_figure(_subject(connection, request, figure.section.part), figure, path)
        subject = _subject(connection, request, Part.MEASURE)
        if request.kind == "matrix":
            return write_matrix(subject, path, request.directions)
        return _write_tree(subject, path)
    except Missing as missing:
        raise IsolectError(str(missing)) from None


def _subject(connection: Connection, request: Request, part: Part) -> Subject:
    """The measure and level that a request means. Without a level, varieties come before participants."""
    if part is Part.TOPIC:
        return Subject(connection, level=request.level or "variety")
    subjects = analysed_subjects(connection)
    if request.measure:
        subjects = [subject for subject in subjects if subject.measure == request.measure]
    if request.level is not None:
        subjects = [subject for subject in subjects if subject.level == request.level]
    if not subjects:
        raise IsolectError(
            f"Nothing has been analysed at that level. Run: isolect analyze STUDY --level {request.level}"
        )
    measures = [subject.measure for subject in subjects if subject.level == subjects[0].level]
    if part is Part.MEASURE and len(measures) > 1:
        raise IsolectError(f"Choose with --measure: {listed(measures, 20)}.")
    return subjects[0]


def _write_tree(subject: Subject, path: Path) -> str:
    """Write the dendrogram in Newick's format.

    A node lies at half the distance of its merge, so that the path between two leaves is that distance.
    """
    merges = subject.require("groups/dendrogram", NO_STATISTICS).rows
    # By its first and last leaf, each group's text and the distance at which it formed.
    groups = {(leaf, leaf): (quoted(lect), 0.0) for leaf, lect in enumerate(subject.lects, 1)}
    steps = merges.select("height", "support", "first_leaf", "split_leaf", "last_leaf")
    for height, support, first, split, last in steps.rows():
        parts = (groups.pop((first, split - 1)), groups.pop((split, last)))
        branches = ",".join(f"{text}:{(height - formed_at) / 2:.10f}" for text, formed_at in parts)
        groups[first, last] = (f"({branches}){support * 100:.0f}", height)
    tree, _ = groups[1, merges.height + 1]
    path.write_text(tree + ";\n", encoding="utf-8")
    linkage = LINKAGES[merges["linkage"][0]]
    return f"{subject.measure}: {linkage} on the mean of the two directions. Inner nodes have their support in percent."


def _write_figure(subject: Subject, figure: Figure, path: Path) -> str:
    """Write a figure as SVG, PNG or PDF, and return its title and caption."""
    panel = figure.make(subject)
    ending = path.suffix.lower()
    if ending == ".svg":
        path.write_text(panel.svg, encoding="utf-8")
    else:
        import vl_convert

        if ending == ".png":
            path.write_bytes(vl_convert.svg_to_png(panel.svg, ppi=PRINT_PPI))
        else:
            path.write_bytes(vl_convert.svg_to_pdf(panel.svg))
    return f"{panel.title}. {panel.caption}"
