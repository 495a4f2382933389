"""Writes study.tar.xz. Run it with the release that saved format 1, commit 1c3f1e2, on the path.

The study holds what that release showed of it, in tables whose names start with seen_.
"""

import os
import sys
import tarfile
import tempfile
from pathlib import Path

import duckdb
import polars as pl
from praatio import textgrid

HERE = Path(__file__).parent.absolute()
sys.path.insert(0, str(HERE.parent))

from support.spliced import Session  # noqa: E402
from support.voices import record  # noqa: E402

from isolect import Study  # noqa: E402
from isolect.schema.version import FORMAT_VERSION  # noqa: E402

FILES = {
    "words.csv": (HERE.parent / "faults" / "15-base.csv").read_text("utf-8")
    + "Gulf,I,tuna,1\nCairo,I,ʔana,\nAmman,I,ʔani,\nFes,dog,kəlb,1\nFes,nose,nif,3\nGulf,sun,ʃams,1\nCairo,sun,ʃams,1\n"
    + "Amman,sun,ʃamis,1\nSuez,dog,kalb,1\nSuez,sun,ʃamz,1\n",
    "sites.csv": "site,lat,lon,region\nGulf,25,51,east\nCairo,30,31,west\nAmman,32,36,middle\n",
    "features.csv": "feature,Gulf,Cairo,Amman\nf,1,0,1\ng,1,1,0\nh,0,1,1\n",
    "vowels.csv": "variety,vowel,F1,F2\nGulf,i,300,2200\nGulf,a,700,1300\nGulf,u,320,800\nCairo,a,650,1500\n",
    "scores.csv": ",Gulf,Cairo,Amman\nGulf,0,1,2\nCairo,3,0,4\nAmman,5,6,0\n",
}
EDITS = """
    update elicitations set form = 'mənxiːr' where form = 'mənxaːr';
    delete from elicitations where form = 'simat͡ʃ';
    update elicitations set cognate_sets = ['8'] where form = 'ʃamis';
    insert into elicitations (participant_id, concept_id, form, cognate_sets) values (1, 3, 'huːt', ['4']);
    update varieties set variety = 'Cairene' where variety = 'Cairo';
    update varieties set latitude = 31.95 where variety = 'Amman';
    delete from varieties where variety = 'Suez';
    update feature_values set present = false where feature = 'f' and variety_id = 1;
    update formant_rows set f1 = 730 where f1 = 700;
    delete from formant_rows where vowel = 'u';
    update phonemes set voicing = 0.5 where segment = 'b';
    alter table varieties add speakers integer; update varieties set speakers = 7 where variety_id = 1;
    insert into measures (measure, normalisation) values ('raw', 'none');
    delete from measures where measure = 'heeringa';
    create table edits as select 'mine' as note; create view dogs as from forms where concept = 'dog'
"""
SEEN = (
    "forms",
    "judged_forms",
    "variation",
    "vowel_tokens",
    "word_spans",
    "follow_up_forms",
    "dendrograms",
    "outside_matrices",
)


def make(study):
    for name, text in FILES.items():
        Path(name).write_text(text, "utf-8")
    pl.DataFrame(record(Path(), "Ann", "Amman", words=["s a m i", "t u n a"])[0]).write_csv("recorded.csv")
    study.load("words.csv", "sites.csv", "vowels.csv", "scores.csv", "recorded.csv")
    study.load("features.csv", kind="features")
    study.segment(*Session(n_concepts=3).write(Path()), variety="Gulf", participant="P")
    study.remove(variety="Fes")
    study.sql(EDITS, write=True)
    study.formants()
    study.export("textgrids", "review")
    grid = textgrid.openTextgrid("review/audio/Ann0.TextGrid", False)
    first, second = grid.getTier("landmarks").entries
    grid.replaceTier(
        "landmarks", textgrid.PointTier("landmarks", [(first.time + 0.011, first.label), second], 0, grid.maxTimestamp)
    )
    grid.save("review/audio/Ann0.TextGrid", "long_textgrid", True)
    study.load("review/audio/Ann0.TextGrid")
    study.cognates()
    sheet = study.sql("from cognate_review")
    number = pl.lit(sheet.filter(form="xaʃim")["cognate"].item())
    sheet.with_columns(cognate=pl.when(form="mənxiːr").then(number).otherwise("cognate")).write_csv("review.csv")
    study.load("review.csv")
    study.analyze(["lexical", "cognate", "raw", "feature_table", "pmi"])
    study.statistics("lexical")
    with duckdb.connect(study.path) as connection:
        for view in SEEN:
            connection.execute(f"create table seen_{view} as from {view}")
        connection.execute("update measures set seed = 2 where measure = 'pmi'; update sources set loaded_in = null")
        connection.execute(
            "attach 'study.duckdb' as clean (storage_version 'v1.4.0'); copy from database draft to clean"
        )
    study.path.unlink()


if __name__ == "__main__":
    assert FORMAT_VERSION == 1
    with tempfile.TemporaryDirectory() as folder, tarfile.open(HERE / "study.tar.xz", "w:xz") as archive:
        os.chdir(folder)
        make(Study("draft.duckdb"))
        for path in sorted(Path().iterdir()):
            archive.add(path)
