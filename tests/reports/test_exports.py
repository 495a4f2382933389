"""Each export, read back by a reader that shares no code with its writer."""

import csv
import json
import shutil
import subprocess
import sys
from pathlib import Path

import commonnexus
import dendropy
import numpy as np
import openpyxl
import pandas as pd
import pyarrow.parquet
import pytest
from support.word_lists import HOSTILE, hostile_rows

from isolect import IsolectError, Study

pytestmark = pytest.mark.held_open

ODD = """select * from (values ('t͡ʃalb كلب', -0.25::double, 3, true, ['a', 'b']), ('=1+1', null, 4, false, null),
    ('{=1+1} "x",', 1e-9, null, null, ['c'])) as odd (form, mean, "n of", "in", segments)"""
FORMS = ["t͡ʃalb كلب", "=1+1", '{=1+1} "x",']


@pytest.fixture
def hostile(study_of):
    return study_of(hostile_rows())


def means(study):
    names = sorted(HOSTILE)
    cells = {(a, b): mean for a, b, mean in study.sql("select speaker, hearer, mean from variation").iter_rows()}
    return names, np.array([[cells.get((a, b), 0) for b in names] for a in names])


@pytest.mark.parametrize(("ending", "separator"), [("csv", ","), ("tsv", "\t")])
def test_text(study, tmp_path, ending, separator):
    exported = study.export(ODD, tmp_path / f"x.{ending}")
    with exported.path.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file, delimiter=separator))
    assert [row["form"] for row in rows] == [FORMS[0], "'=1+1", FORMS[2]] and "apostrophe" in str(exported)
    assert (rows[0]["mean"], rows[0]["segments"], rows[1]["mean"]) == ("-0.25", "a b", "")
    assert exported.path.read_bytes().startswith(b"\xef\xbb\xbf") == (ending == "csv")


def test_json_and_parquet_keep_everything(study, tmp_path):
    expected = study.sql(ODD).to_dicts()
    assert json.loads(study.export(ODD, tmp_path / "x.json").path.read_text("utf-8")) == expected
    assert pyarrow.parquet.read_table(study.export(ODD, tmp_path / "x.parquet").path).to_pylist() == expected


def test_excel(study, tmp_path):
    workbook = openpyxl.load_workbook(study.export(ODD, tmp_path / "x.xlsx").path)
    assert [(cell.value, cell.data_type) for cell in workbook["data"]["A"][1:]] == [(form, "s") for form in FORMS]
    assert [cell.value for cell in workbook["data"]["B"]] == ["mean", -0.25, None, 1e-9]
    assert workbook["columns"]["B3"].value.startswith("Mean distance")


def test_stata(study, tmp_path):
    exported = study.export(ODD, tmp_path / "x.dta")
    with pd.read_stata(exported.path, iterator=True) as reader:
        frame, labels = reader.read(), reader.variable_labels()
    assert frame["form"].tolist() == FORMS and list(frame.columns[2:4]) == ["n_of", "v_in"]
    assert frame["mean"].tolist() == pytest.approx([-0.25, np.nan, 1e-9], nan_ok=True)
    assert labels["mean"].startswith("Mean distance") and "n of is n_of" in str(exported)


def in_r(code, folder, locale="C.UTF-8"):
    if not shutil.which("Rscript"):
        pytest.skip("needs R with the package foreign")
    env = {"LC_ALL": locale, "PATH": "/usr/bin:/bin"}
    said = subprocess.run(["Rscript", "-e", code], cwd=folder, capture_output=True, check=True, env=env)
    return said.stdout.decode().splitlines()


def test_rds_keeps_types_gaps_and_ipa_in_any_locale(study, tmp_path):
    rows = "values ('=ʃa', 1, 0.25::double, true, 2**40), (null, null, null, null, null)"
    study.export(f"select *, #5::bigint as big from ({rows}) as rows (form, n, mean, loan, size)", tmp_path / "x.rds")
    study.export("from forms limit 0", tmp_path / "none.rds")
    code = """x <- readRDS("x.rds")
        stopifnot(is.data.frame(x), nrow(x) == 2, is.na(x[2, ]), !is.nan(x$mean), nrow(readRDS("none.rds")) == 0)
        writeLines(c(paste(names(x), sapply(x, class)), unlist(x[1, ]), nchar(x$form[1])), useBytes = TRUE)"""
    assert in_r(code, tmp_path, "C") == [
        *("form character", "n integer", "mean numeric", "loan logical", "size numeric", "big numeric"),
        *("=ʃa", "1", "0.25", "TRUE", str(2**40), str(2**40), "3"),
    ]


def test_spss(study, tmp_path):
    study.export(ODD, tmp_path / "x.sav")
    code = """x <- foreign::read.spss("x.sav", reencode = FALSE)
        writeLines(c(trimws(x$form), x$mean, attr(x, "variable.labels")[["mean"]]), useBytes = TRUE)"""
    lines = in_r(code, tmp_path)
    assert lines[:6] == [*FORMS, "-0.25", "NA", "1e-09"] and lines[6].startswith("Mean distance")


def test_a_square_matrix_keeps_its_directions(hostile, tmp_path):
    exported = hostile.export("matrix", tmp_path / "m.csv", "lexical")
    square = means(hostile)[1]
    assert pd.read_csv(exported.path, index_col=0).to_numpy() == pytest.approx(square)
    assert "rows are speakers" in str(exported) and not np.allclose(square, square.T)
    hostile.export("matrix", tmp_path / "m.csv", "lexical", directions="max")
    assert pd.read_csv(exported.path, index_col=0).to_numpy() == pytest.approx(np.maximum(square, square.T))


def test_nexus_phylip_and_dif_say_how_directions_were_merged(hostile, tmp_path):
    for ending in ("nex", "phy", "dif"):
        assert "mean of the two directions" in str(hostile.export("matrix", tmp_path / f"m.{ending}", "lexical"))
    names, square = means(hostile)
    square = (square + square.T) / 2
    found = commonnexus.Nexus.from_file(tmp_path / "m.nex").DISTANCES.get_matrix()
    assert np.array([[found[a][b] for b in names] for a in names], float) == pytest.approx(square)
    assert np.loadtxt(tmp_path / "m.phy", skiprows=1, usecols=range(1, 5), encoding="utf-8") == pytest.approx(square)
    comment, size, *lines = (tmp_path / "m.dif").read_text("utf-8").splitlines()
    assert (size, lines[:4]) == ("4", names) and "mean of the two" in comment
    assert list(map(float, lines[4:])) == pytest.approx([square[i, j] for i in range(4) for j in range(i)])


def test_a_missing_distance_is_never_a_number(study_of, tmp_path):
    study = study_of("variety,concept,form\nA,x,pa\nB,x,ba\nC,y,ta\n")
    assert "'C' ? ? 0.0" in study.export("matrix", tmp_path / "m.nex").path.read_text()
    with pytest.raises(IsolectError, match="missing distance"):
        study.export("matrix", tmp_path / "m.phy")


def test_newick(hostile, tmp_path):
    tree = dendropy.Tree.get(path=hostile.export("dendrogram", tmp_path / "tree.nwk", "lexical").path, schema="newick")
    merges = hostile.sql("select members, height, support from dendrograms where linkage = 'ward'").rows()
    found = {
        frozenset(leaf.taxon.label for leaf in node.leaf_iter()): pytest.approx(
            (2 * node.distance_from_tip(), int(node.label) / 100)
        )
        for node in tree.internal_nodes()
    }
    assert {frozenset(members): (height, support) for members, height, support in merges} == found


@pytest.mark.parametrize(("name", "output"), [("cldf", "dataset"), ("edictor", "list.tsv")])
def test_the_word_list_comes_back_with_the_same_results(demo, tmp_path, name, output):
    demo.export(name, tmp_path / output)
    if name == "cldf":
        validate = [Path(sys.executable).with_name("cldf"), "validate", tmp_path / output / "Wordlist-metadata.json"]
        assert subprocess.run(validate, capture_output=True).returncode == 0
    else:
        rows = pd.read_csv(tmp_path / output, sep="\t", quoting=csv.QUOTE_NONE)
        assert rows["ID"].is_unique and rows.groupby("COGID")["CONCEPT"].nunique().max() == 1
    again = Study(tmp_path / "again.duckdb")
    again.load(tmp_path / output)
    again.analyze(["cognate", "pronunciation"])
    query = "from variation where measure in ('cognate', 'pronunciation') and level = 'variety' order by all"
    assert again.sql(query).equals(demo.sql(query))


def test_what_cannot_be_exported_says_what_can(isolect, study, tmp_path):
    assert ".xlsx" in isolect("export", study.path, "forms", "-o", tmp_path / "x.doc", fails=True)
    assert '"heat_map"' in isolect("export", study.path, "heatmap", "-o", tmp_path / "x.png", fails=True)
    assert "exists already" in isolect("export", study.path, "cldf", "-o", tmp_path, fails=True)
    assert "coordinates" in isolect(
        "export", study.path, "beam_map", "--measure", "lexical", "-o", tmp_path / "x.png", fails=True
    )
