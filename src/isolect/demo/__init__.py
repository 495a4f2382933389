"""The built-in example: a model-written Swadesh list in five varieties of Arabic."""

from importlib.resources import files
from pathlib import Path

from isolect.demo.recordings import write_with_recordings
from isolect.schema.errors import IsolectError
from isolect.schema.statements import Queries
from isolect.schema.swadesh import swadesh_list
from isolect.study import Study

WORD_LIST = "arabic_model_written.tsv"


def build_demo(folder: Path) -> list[object]:
    """Write the word list, the study and the report into `folder`, and return the lines to print."""
    study = Study(folder / "study.duckdb")
    word_list = folder / WORD_LIST
    if study.path.exists() and study.sql("select source from sources")["source"].to_list() != [WORD_LIST]:
        raise IsolectError(f"{study.path} is a study of your own. Give the demo another folder with -o.")
    if not word_list.exists():  # One that the user has played with stays.
        write_with_recordings((files(__name__) / WORD_LIST).read_text(encoding="utf-8"), word_list)
    with study.transaction():
        loaded = study.load(word_list)
        contexts = [list(concept_and_context) for concept_and_context in swadesh_list()]
        study.sql(Queries(__name__).text("describe_demo"), [contexts], write=True)
        formants = study.formants()
        analyses = [study.analyze(level=level) for level in ("variety", "participant")]
        analyses.append(study.analyze("levelled"))
    report = study.report(folder / "report.html")
    return [*loaded, formants, *analyses, f"Study: {study.path}", f"Report: {report}"]
