"""The long tests of formant tables and the acoustic measure."""

from functools import cache

import numpy as np
import pytest
from support.vowel_tables import table

from isolect.analysis.costs import measured_vowels
from isolect.analysis.costs.feature_space import WEIGHTS
from isolect.analysis.phonetics.chart import CONSTRICTIONS, PLACES
from isolect.analysis.phonetics.features import phoneme_of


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
