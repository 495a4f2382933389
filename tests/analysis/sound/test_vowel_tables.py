"""Formant tables, cleaning, normalisation and the acoustic measure, each against a plain restatement."""

import statistics
from collections import defaultdict
from math import dist, exp, log

import numpy as np
import pytest
from support.vowel_tables import HERTZ, table

from isolect import IsolectError

pytestmark = pytest.mark.held_open


def cleaned(rows):
    """The status of each of one participant's tokens of one vowel, and their mean."""
    points = {i: (row["F1"], row["F2"]) for i, row in enumerate(rows) if not isinstance(row["F1"], str)}
    kept = set(points)
    for _ in range(2):
        mean = np.mean([points[i] for i in kept], axis=0)
        distance, words = {i: dist(point, mean) for i, point in points.items()}, defaultdict(list)
        for i in points:
            words[rows[i]["concept"], rows[i]["position"]].append(i)
        farthest = {max(own, key=distance.get) for own in words.values() if len(own) >= 3}
        limit = 4 * statistics.stdev(distance[i] for i in points.keys() - farthest)
        kept = {i for i in points.keys() - farthest if distance[i] <= limit}
    names = [
        "kept" if i in kept else "farthest" if i in farthest else "outlier" if i in points else "failed"
        for i in range(len(rows))
    ]
    return names, np.mean([points[i] for i in kept], axis=0)


def test_cleaning_normalising_and_scaling(study_of):
    rows = table()
    tokens = study_of(rows).sql("from vowel_tokens order by source_row")
    for row, token in zip(rows, tokens.iter_rows(named=True), strict=True):
        row["token"] = token
    means = defaultdict(list)
    for participant in ("A1", "A2", "B1", "B2"):
        own = [row for row in rows if row["participant"] == participant]
        for vowel in HERTZ:
            same = [row for row in own if row["vowel"] == vowel]
            statuses, mean = cleaned(same)
            assert [row["token"]["status"] for row in same] == statuses
            for row, status in zip(same, statuses, strict=True):
                row["clean"] = None if status == "farthest" else row["F2"] if status == "kept" else mean[1]
        log_mean = statistics.mean(log(row["clean"]) for row in own if row["clean"])
        for row in own:
            row["normal"] = row["clean"] and exp(log(row["clean"]) - log_mean)
        for vowel in HERTZ:
            means[vowel].append(statistics.mean(row["normal"] for row in own if row["vowel"] == vowel and row["clean"]))
    low, *_, high = sorted(map(statistics.mean, means.values()))
    assert tokens["scaled_f2"].to_list() == pytest.approx(
        [row["normal"] and (row["normal"] - low) / (high - low) for row in rows]
    )
    assert set(tokens["status"]) == {"kept", "farthest", "outlier", "failed"}
    assert tokens["f2"].to_list() == [row["F2"] for row in rows] and tokens["f1"][0] is None


def test_two_tokens_are_no_outliers_of_each_other(study_of):
    study = study_of("speaker,vowel,F1,F2\nx,i,300,2200\nx,i,320,2300\nx,a,700,1200\n")
    assert study.sql("select distinct status from vowel_tokens").item() == "kept"


def test_faves_table_and_its_reloading_and_removal(study_of, write):
    text = "Ann Lee, 30, f\n\nvowel\tstress\tword\tF1\tF2\tF3\tt\tF1@20%\n"
    text += "IY\t1\tSEE\t310.5\t2500\t\t1.5\t300\nAY\t1\tI\t800\t1400\t2600\t2\t1\n"
    study = study_of(text, "ann.txt", variety="Philadelphia")
    found = study.sql(
        "select variety, participant, concept, vowel, time, f1, f3, extra['stress'] from vowel_tokens order by time"
    )
    assert found.rows() == [
        ("Philadelphia", "ann", "SEE", "i", 1.5, 310.5, None, "1"),
        ("Philadelphia", "ann", "I", "aɪ", 2, 800, 2600, "1"),
    ]
    study.load(write(text.replace("800", "810"), "ann.txt"))
    assert study.sql("select f1 from vowel_tokens order by time")["f1"].to_list() == [310.5, 810]
    study.load(write(text.replace("800", "810"), "copy.txt"), variety="Philadelphia", participant="ann")
    assert "counts again" in study.remove(source="copy.txt")
    assert "2 measured vowels" in study.remove(source="ann.txt")
    assert study.sql("from varieties").is_empty()


def test_a_table_joins_the_word_list_by_participant_and_concept(study_of, write):
    study = study_of("variety,participant,concept,form\nA,x,see,sil\nA,x,two,tutu\nB,y,see,sal\n")
    study.load(
        write(
            "speaker;word;vowel;F1 (Hz);F2 (Hz)\nx;see;FLEECE;300,5;2200\nx;two;u;300;800\ny;see;a;700;1300\n", "f.csv"
        )
    )
    found = study.sql("select variety, f1, position, segments from vowel_tokens order by source_row").rows()
    assert found == [("A", 300.5, 2, "s i l"), ("A", 300, None, None), ("B", 700, 2, "s a l")]


def test_the_case_of_a_name_does_not_part_a_measurement_from_its_word(study_of, write):
    found = "select variety, concept, segments from vowel_tokens order by source_row"
    study = study_of("variety,participant,concept,form\nA,x,see,si\nA,x,may,me\nA,x,May,maj\n")
    study.load(write("speaker,word,vowel,F1,F2\nx,SEE,i,300,2200\nx,may,e,400,2000\nx,MAY,V,400,2000\n", "f.csv"))
    assert study.sql(found).rows() == [("A", "see", "s i"), ("A", "may", "m e"), ("A", "MAY", None)]

    text = "variety,concept,form,vowel,F1,F2\nGAZA,dog,{},a,700,1400\nGaza,two,{},i,300,2200\nGaza,sun,{},u,300,800\n"
    for name, forms, segments in (("own.csv", ("kalb", "tin", "ʃum"), 3), ("blank.csv", ("", "", ""), 0)):
        rows = study_of(text.format(*forms), name).sql(found)
        assert set(rows["variety"]) == {"Gaza"} and rows["segments"].count() == segments


@pytest.mark.parametrize(
    ("row", "message"), [("x,i,0.31,2.2", "row 2: f1"), ("x,i,2200,300", "higher"), ("x,,300,900", "no vowel")]
)
def test_a_table_that_is_not_in_hertz_is_refused(study_of, row, message):
    with pytest.raises(IsolectError, match=message):
        study_of(f"speaker,vowel,F1,F2\n{row}\n")


def test_the_demo_has_an_acoustic_measure_and_says_that_it_is_synthetic(demo):
    means = demo.sql(
        "select speaker, count(mean) from variation where (measure, level) = ('acoustic', 'variety') group by 1"
    )
    assert dict(means.rows()) == {"Modern Standard": 0} | dict.fromkeys(
        ("Gulf", "Levantine", "Egyptian", "Moroccan"), 3
    )
    page = (demo.path.parent / "report.html").read_text("utf-8")
    assert "recordings are synthetic" in page and "Vowels by participant, as measured" in page


def test_an_edit_stays_with_its_speaker_where_rows_are_otherwise_equal(study_of, write):
    rows = ["A,p,o,NA,NA", "B,q,o,NA,NA", "A,p,a,700,1200"]
    study = study_of("\n".join(["variety,participant,vowel,F1,F2", *rows]))
    study.sql("update formant_rows set f1 = 480, f2 = 880 where source_row = 2", write=True)
    study.sql("update formant_rows set participant_id = 2 where vowel = 'a'", write=True)
    study.load(write("\n".join(["variety,participant,vowel,F1,F2,F3", *(f"{row},2500" for row in rows[::-1])])))
    found = study.sql("select participant, f1, f3 from raw_vowels order by source_row").rows()
    assert found == [("q", 700, 2500), ("q", None, 2500), ("p", 480, 2500)]
