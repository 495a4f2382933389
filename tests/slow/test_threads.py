"""On lists large enough to be shared out among threads, neither they nor the order of rows change a digit."""

import random

from polars.testing import assert_frame_equal
from support import naive


def test_row_order_and_thread_count_change_no_digit(study_of, monkeypatch):
    rows = naive.random_rows(random.Random(5), varieties=70, concepts=25)
    results = []
    for threads in ("1", "3"):
        monkeypatch.setenv("ISOLECT_THREADS", threads)
        study = study_of(random.Random(threads).sample(rows, len(rows)), f"{threads}.csv")
        study.analyze()
        results.append([study.sql(f"from {view} order by all") for view in ("variation", "word_variation")])
    for one, other in zip(*results, strict=True):
        assert_frame_equal(one, other, check_exact=True)


def test_learning_is_the_same_in_any_row_order_and_on_any_threads(study_of, monkeypatch):
    rows, results = naive.random_rows(random.Random(3), varieties=25, concepts=40), []
    for threads in ("1", "3"):
        monkeypatch.setenv("ISOLECT_THREADS", threads)
        study = study_of(random.Random(threads).sample(rows, len(rows)), f"{threads}.csv")
        study.analyze(["features", "pmi", "surprisal"])
        results.append(study.sql("from variation order by all"))
    assert_frame_equal(*results, check_exact=True)
