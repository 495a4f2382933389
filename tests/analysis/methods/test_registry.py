"""A method needs only its module and a place in the registry; and each statistic goes stale on its own."""

import numpy as np
import pytest
from support.other_programs import edit

from isolect import IsolectError, upgrading
from isolect.analysis.measures.settings import Setting
from isolect.analysis.methods.registry import METHODS, all_settings
from isolect.analysis.methods.word_frequency import WordFrequency
from isolect.analysis.scoring import frequency


class Length(WordFrequency):
    name = "length"
    wording = "Two forms are compared by their lengths, times {window}."
    reference = "A. Author. 2000. <i>On length</i> <script>."
    own_settings = (Setting("window", 1.0, "What one segment counts for."),)  # An SQL keyword.
    built_in = {"length": {"description": "How differently long the words are.", "normalisation": "none"}}

    def scorer(self, model, words, segments):
        lengths = np.diff(words.starts)[:, None] * model.measure.own["window"]
        return frequency.WordFrequency(words, frequency.sparse.csr_array(lengths))


@pytest.fixture
def with_length(monkeypatch):
    monkeypatch.setitem(METHODS, Length.name, Length())
    monkeypatch.setattr(upgrading, "_digest", lambda: "of a later isolect")


def test_a_new_method_reaches_an_old_study_the_command_and_the_report(base, with_length, isolect, tmp_path):
    isolect("measures", base.path, "doubled", "--like", "length", "--window", "2")
    base.analyze(["length", "doubled"])
    means = base.sql("select measure, mean from variation where speaker = 'Cairo' and hearer = 'Amman'").rows()
    # Of three concepts, nose and fish each differ by one segment.
    assert dict(means) == pytest.approx({"length": 2 / 3, "doubled": 4 / 3})
    base.report(tmp_path / "report.html")
    page = (tmp_path / "report.html").read_text("utf-8")
    assert "by their lengths, times 2.0." in page
    assert "<i>On length</i> &lt;script&gt;." in page


def test_a_setting_of_one_statistic_outdates_no_other(base):
    base.statistics("lexical")
    runs = "select statistic, run_id from runs where kind = 'statistics'"
    before = dict(base.sql(runs).rows())
    edit(base, "update statistics_settings set resamples = 50")
    assert base.sql("select count(*) from reliability").item() == 1
    with pytest.raises(IsolectError, match="isolect"):
        base.sql("from dendrograms")
    base.statistics("lexical")
    assert [name for name, run_id in base.sql(runs).rows() if run_id != before[name]] == ["clusters"]


def test_two_methods_cannot_give_one_name_to_different_settings(with_length, monkeypatch):
    monkeypatch.setattr(Length, "own_settings", (Setting("smoothing", 2.0, "Something else."),))
    with pytest.raises(ValueError, match="smoothing"):
        all_settings()
