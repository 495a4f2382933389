"""The long tests of feature tables."""

import pytest

pytestmark = pytest.mark.held_open


# The joint frequencies of Table 2 in Nagy, Zhang, Nagy and Schneider (2005).
NAGY = (
    [("central", "back")] * 2 + [("central", "central")] * 4 + [("central", "raised")] * 3 + [("raised", "raised")] * 4
)
COLUMNS = [("DRESS", "raised"), ("DRESS", "central"), ("KIT", "raised"), ("KIT", "central"), ("KIT", "back")]


def sheet(kind):
    if kind == "variants":
        return [["variety", "DRESS", "KIT"], *([f"v{i}", *pair] for i, pair in enumerate(NAGY))]
    marks = [
        ["A" if pair[feature == "KIT"] == variant else "BC"[i % 2] for feature, variant in COLUMNS]
        for i, pair in enumerate(NAGY)
    ]
    return [
        ["variety", "DRESS", "", "KIT", "", ""],
        ["", *(variant for _, variant in COLUMNS)],
        *([f"v{i}", *row] for i, row in enumerate(marks)),
    ]


@pytest.mark.parametrize("kind", ["variants", "ratings"])
@pytest.mark.parametrize("turned", [False, True])
def test_nagys_example_from_any_sheet(study_of, kind, turned):
    rows = sheet(kind)
    if turned:
        rows[0][0] = "feature"
        rows = zip(*rows, strict=True)
    study = study_of("\n".join(",".join(row) for row in rows), kind="features")
    assert str(study.analyze()) == "feature_table: 13 varieties compared on 2 features."
    study.statistics()
    entropies = study.sql("select entropy from feature_entropy where k = 1 order by feature")["entropy"].to_list()
    assert entropies == pytest.approx([0.890, 1.420], abs=5e-4)
    assert study.sql("select bits from mutual_information where k = 1").item() == pytest.approx(0.360, abs=5e-4)
    means = study.sql(
        "select mean from variation where speaker = 'v0' and hearer in ('v1', 'v2', 'v9') order by hearer"
    )
    assert means["mean"].to_list() == pytest.approx([0, 0.5, 1])
