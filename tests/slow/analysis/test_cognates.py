"""The long tests of finding and reviewing cognate sets."""

import polars as pl
import pytest
from support.reading import partition
from support.word_lists import family

from isolect import Study

pytestmark = pytest.mark.held_open


def test_sets_are_found_whatever_the_row_order_and_used_openly(study_of, isolect, write, tmp_path):
    truth = partition(study_of(family(), "truth.csv"))
    said = isolect("run", write(family(judged=())), "-o", tmp_path / "out", "--detect-cognates")
    study, other = Study(tmp_path / "out" / "study.duckdb"), study_of(family(judged=())[::-1], "other.csv")
    assert len(truth & partition(study)) > 0.9 * len(truth)
    other.cognates()
    query = "from automatic_cognates order by all"
    assert study.sql(query).equals(other.sql(query)) and study.sql(query).height == 160
    assert said.count("All its cognate judgements are automatic") == 3
    assert "All its cognate judgements are automatic" in (tmp_path / "out" / "report.html").read_text("utf-8")
    shares = dict(study.sql("select distinct measure, automatic_share from variation").rows())
    assert shares == {"lexical": None, "cognate": 1, "pronunciation": 1, "features": 1}
    assert "Dropped" in study.forget_cognates() and study.sql(query).is_empty()


def test_a_review_can_be_taken_back_and_follows_a_form_corrected_in_sql(study_of, tmp_path):
    study, file = study_of(family(judged="")), tmp_path / "review.csv"
    study.cognates()
    study.export("cognate_review", file)
    sheet, before = pl.read_csv(file, infer_schema=False), partition(study)
    concept = min(concept for concept, members in before if len(members) == 4)
    chosen = (pl.col("concept") == concept) & (pl.col("variety") == "B")

    def load(**edits):
        cells = {name: pl.when(chosen).then(pl.lit(new)).otherwise(name) for name, new in edits.items()}
        sheet.with_columns(**cells).write_csv(file)
        return str(study.load(file)[0])

    assert "earlier review" not in load(cognate="999", loan="yes") + load(cognate="999", loan="yes")
    assert f'An earlier review stays for "{concept}"' in load()
    assert partition(study) != before
    assert "1 loan flag changed" in load(checked="x")
    assert partition(study) == before and study.sql("from judged_forms where loan").is_empty()

    own = f"elicitation_id in (select elicitation_id from forms where variety = 'B' and concept = '{concept}')"
    study.sql(f"update elicitations set form = 'zuzuzu' where {own}", write=True)
    study.cognates()
    assert study.sql("select judged_by from judgements where form = 'zuzuzu'").item() == "review"
    assert study.sql("from unused_reviews").is_empty()
    study.sql(f"delete from elicitations where {own}", write=True)
    assert study.check().filter(problem="reviews no longer in use")["form"].to_list() == ["z u z u z u"]
