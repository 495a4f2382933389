"""Formant tables, cleaning, normalisation and the acoustic measure, each against a plain restatement."""

import random
import statistics
from collections import defaultdict
from functools import cache
from math import dist, exp, log

import numpy as np
import pytest

from isolect import IsolectError
from isolect.analysis.costs import measured_vowels
from isolect.analysis.costs.feature_space import WEIGHTS
from isolect.analysis.phonetics.chart import CONSTRICTIONS, PLACES
from isolect.analysis.phonetics.features import phoneme_of

pytestmark = pytest.mark.held_open

HERTZ = {"i": (300, 2200), "a": (750, 1300), "u": (320, 800)}


def table(seed=0, n_concepts=14):
    """Two participants in each of two varieties say each word three times."""
    rng, rows = random.Random(seed), []
    for concept in range(n_concepts):
        roots = ["".join(rng.choice("ptkqsʃmj") + rng.choice("iau") for _ in range(2)) for _ in range(2)]
        for participant, size in (("A1", 1), ("A2", 1.2), ("B1", 0.9), ("B2", 1.1)):
            root = int(rng.random() < 0.3)
            form = rng.choice([roots[root], roots[root].replace("t", "d"), "s" + roots[root][1:]])
            for repetition in (1, 2, 3):
                for position in (2, 4):
                    vowel = roots[root][position - 1]
                    f1, f2 = (round(f * size * rng.gauss(1, 0.06), 1) for f in HERTZ[vowel])
                    row = {"variety": participant[0], "participant": participant, "concept": f"c{concept}"}
                    row |= {"form": form, "cognate": root + 1, "repetition": repetition, "position": position}
                    rows.append(row | {"vowel": vowel, "F1": f1, "F2": f2 * 1.9 if rng.random() < 0.04 else f2})
    rows[0]["F1"] = "--undefined--"
    return rows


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


@pytest.mark.parametrize("measure", ["acoustic", "acoustic_default"])
def test_the_acoustic_measure_against_its_definition(study_of, monkeypatch, measure):
    monkeypatch.setattr(measured_vowels, "WORDS_PER_TABLE", 10)
    study = study_of([*table(), *({**row, "variety": "C", "participant": "C1", "F1": "NA"} for row in table()[:6])])
    assert '"C"' in str(study.analyze(measure))
    fitted = {
        (kind, name): value
        for kind, name, value in study.sql("select kind, parameter, value from feature_weights").rows()
    }
    weight = lambda name: fitted.get(("weight", name), 1)  # noqa: E731
    indel = fitted.get(("indel", "indel"), 1)
    assert (
        weight("place") * (fitted.get(("place", "palatal"), 0.5) - fitted.get(("place", "velar"), 0.3)) > 0.199 * indel
    )

    def point(segment, formants):
        values, found = phoneme_of(segment).values, []
        for scale, marks, ends, formant in (
            ("place", PLACES, ("velar", "palatal"), 1),
            ("constriction", CONSTRICTIONS, ("high_vowel", "low_vowel"), 0),
        ):
            at = {name: fitted.get((scale, name), usual) for name, usual in marks.items()}
            first, last = (at[end] for end in ends)
            transcribed = np.interp(values[scale], list(marks.values()), list(at.values()))
            found.append(weight(scale) * (first + (last - first) * formants[formant] if formants else transcribed))
        return np.array(found + [weight(name) * values[name] for name in WEIGHTS[:-2]])

    query = """select participant, concept, form, position,
        coalesce(avg(scaled_f1) filter (status = 'kept'), avg(scaled_f1)),
        coalesce(avg(scaled_f2) filter (status = 'kept'), avg(scaled_f2))
        from vowel_tokens where variety <> 'C' group by all"""
    vowels, words = {row[:4]: row[4:] for row in study.sql(query).rows()}, {}
    for key in {key[:3] for key in vowels}:
        words[key] = [point(segment, vowels.get((*key, n))) for n, segment in enumerate(key[2], 1)]

    def distance(a, b):
        @cache
        def cost(i, j):
            if not (i and j):
                return (i + j) * indel
            return min(
                cost(i - 1, j) + indel, cost(i, j - 1) + indel, cost(i - 1, j - 1) + np.abs(a[i - 1] - b[j - 1]).sum()
            )

        return cost(4, 4) / 4

    nearest, sets = [], {(row["participant"], row["concept"], row["form"]): row["cognate"] for row in table()}
    for (who, concept, form), word in words.items():
        known = [
            other
            for key, other in words.items()
            if key[0][0] == "B"
            and key[1] == concept
            and (sets[key] == sets[who, concept, form] or measure != "acoustic")
        ]
        nearest += [min(distance(word, other) for other in known)] if known and who[0] == "A" else []
    found = study.sql("select mean, n_words from variation where (speaker, hearer) = ('A', 'B')").row(0)
    assert found == (pytest.approx(np.mean(nearest), rel=1e-4), len(nearest))
    aligned = study.sql(f"select unnest(alignment).a from alignments('{measure}', 'A', 'B')").to_series()
    assert set(aligned.drop_nulls()) <= set("ptdkqsʃmjiau")
    assert "Dropped" in str(study.formants(normalisation="lobanov"))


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


def test_edits_to_measurements_outlast_a_reload_of_their_table(study_of, write):
    rows = ["A,i,300,2200", "A,i,300,2200", "A,a,700,1300", "A,u,320,800", "B,e,450,2000"]
    study, found = (
        study_of("\n".join(["variety,vowel,F1,F2", *rows])),
        "select source_row, f1 from formant_rows order by 1",
    )
    study.sql(
        "update formant_rows set f1 = 730 where vowel = 'a'; delete from formant_rows where vowel = 'u'", write=True
    )
    file = write("\n".join(["variety,vowel,F1,F2", "A,o,500,900", *rows[1:]]))
    study.load(file)
    assert study.sql(found).rows() == [(2, 500), (3, 300), (4, 730), (6, 450)]
    file.unlink()
    study.sql("update formant_rows set f2 = f2 + 1", write=True)
    file = write("\n".join(["variety,vowel,F1,F2,sex", *(f"{row},f" for row in ["A,o,500,900", *rows[1:]])]), "new.csv")
    study.load(file)
    assert study.sql(found).rows() == [(2, 500), (3, 300), (4, 730), (6, 450)]
    assert study.sql("select distinct extra['sex'] from formant_rows").item() == "f"
    study.remove(variety="B")
    study.load(file, without=[""])
    assert study.sql(found).rows() == [(2, 500), (3, 300), (4, 730), (6, 450)]


def test_an_edit_stays_with_its_speaker_where_rows_are_otherwise_equal(study_of, write):
    rows = ["A,p,o,NA,NA", "B,q,o,NA,NA", "A,p,a,700,1200"]
    study = study_of("\n".join(["variety,participant,vowel,F1,F2", *rows]))
    study.sql("update formant_rows set f1 = 480, f2 = 880 where source_row = 2", write=True)
    study.sql("update formant_rows set participant_id = 2 where vowel = 'a'", write=True)
    study.load(write("\n".join(["variety,participant,vowel,F1,F2,F3", *(f"{row},2500" for row in rows[::-1])])))
    found = study.sql("select participant, f1, f3 from raw_vowels order by source_row").rows()
    assert found == [("q", 700, 2500), ("q", None, 2500), ("p", 480, 2500)]
