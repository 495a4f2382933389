"""Public annotations and speech corpora load."""

from isolect import Study


def test_every_public_annotation_is_read(shared, tmp_path):
    files = [path for path in (shared / "annotations").iterdir() if path.suffix in (".TextGrid", ".eaf")]
    study = Study(tmp_path / "s.duckdb")
    assert all(one.n_added for one in study.load(*files))
    study.formants()
    kept = dict(study.sql("select variety, count(f1) from vowel_tokens group by 1").rows())
    assert min(kept[name] for name in ("mary", "mary_longfile", "bobby_phones", "abui_1")) >= 5


def test_a_sphinx_corpus_loads_from_its_folder(shared, tmp_path):
    study = Study(tmp_path / "s.duckdb")
    study.load(shared / "an4")
    assert study.sql("select count(*), count(distinct participant) from utterances").row(0) == (1078, 84)
    assert study.sql("select count(*) from pronunciations").item() == 130
