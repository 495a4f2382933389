"""The long tests of the commands."""

from support.word_lists import WORDS

from isolect import Study


def test_run_does_not_mix_an_unrelated_list_into_a_study(isolect, write, tmp_path):
    for _ in range(2):
        isolect("run", write(WORDS), "-o", tmp_path)
    other = write("variety,concept,form\nA,eye,ʕajn\nB,eye,ʕeːn\n", "other.csv")
    assert "study of other files" in isolect("run", other, "-o", tmp_path, fails=True)
    assert Study(tmp_path / "study.duckdb").sql("from forms").height == 10
