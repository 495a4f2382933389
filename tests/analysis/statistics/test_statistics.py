"""Reliability, structure and validation, each against an independent implementation."""

import itertools
import math
import random

import numpy as np
import polars as pl
import pytest
from polars.testing import assert_frame_equal
from scipy.spatial.distance import pdist, squareform
from sklearn.cluster import AgglomerativeClustering
from sklearn.decomposition import KernelPCA
from sklearn.manifold import smacof
from sklearn.metrics import adjusted_rand_score, silhouette_score
from sklearn.metrics.pairwise import haversine_distances
from support.checks import check_statistics_of
from support.reading import VIEWS

from isolect import IsolectError, Study
from isolect.analysis.statistics import scaling
from isolect.analysis.statistics.clustering import Tree
from isolect.analysis.statistics.computing import groundwork
from isolect.analysis.statistics.mantel import mantel

N = 14
SITES = [f"s{site:02}" for site in range(N)]


def continuum(seed=1):
    """Sites along a road, whose words change from one to the next, with a boundary after the sixth."""
    rng, rows = random.Random(seed), []
    for concept in range(30):
        form = rng.choices("ptkaiu", k=5)
        for site, name in enumerate(SITES):
            form = [rng.choice("ptkaiu") if rng.random() < (0.7 if site == 6 else 0.08) else x for x in form]
            answers = {"".join(form), "".join(form) + "n" * (rng.random() < 0.15)} if rng.random() < 0.93 else set()
            place = {"latitude": 50 + site / 10 + site**2 / 300, "longitude": 4 + site % 3 / 7}
            rows += [{"variety": name, "concept": concept, "form": answer} | place for answer in sorted(answers)]
    return rows + [
        rows[0] | {"variety": name, "concept": "same", "form": "pa", "latitude": "", "longitude": ""} for name in SITES
    ]


@pytest.fixture(scope="module")
def road(tmp_path_factory):
    folder = tmp_path_factory.mktemp("road")
    pl.DataFrame([{key: str(value) for key, value in row.items()} for row in continuum()]).write_csv(
        folder / "road.csv"
    )
    study = Study(folder / "study.duckdb")
    study.load(folder / "road.csv")
    study.statistics("lexical")
    with study:
        yield study


def square(study, query="select speaker, hearer, mean from variation"):
    cells = {(a, b): value for a, b, value in study.sql(query).iter_rows()}
    found = np.array([[cells.get((a, b), 0) for b in SITES] for a in SITES])
    return (found + found.T) / 2


def test_alpha(road):
    by_pair = road.sql("""
        pivot (
            select least(speaker, hearer) || greatest(speaker, hearer) as pair, concept, avg(distance) as distance
            from (select speaker, hearer, concept, avg(distance) as distance
                from word_variation group by all) group by all
        ) on concept using first(distance)""").drop("pair", "same")
    r = np.mean(
        [
            by_pair.select(a, b).drop_nulls().select(pl.corr(a, b)).item()
            for a, b in itertools.combinations(by_pair.columns, 2)
        ]
    )
    found = road.sql("select alpha, mean_r, n_concepts, note from reliability").row(0)
    assert found[:3] == pytest.approx((30 * r / (1 + 29 * r), r, 30))
    assert "1 concept" in found[3]
    curve = road.sql("from reliability_curve")
    assert curve["n_concepts"].to_list() == list(range(2, 31))
    assert curve["alpha"][0] < curve["alpha"][8] < curve["alpha"][-1] == pytest.approx(curve["alpha_low"][-1])


def naive_heights(distances, update):
    """Agglomeration by the Lance-Williams recurrence."""
    apart = {frozenset([(i,), (j,)]): distances[i, j] for i, j in itertools.combinations(range(len(distances)), 2)}
    groups, found = {(i,) for i in range(len(distances))}, {}
    while len(groups) > 1:
        a, b = min((pair for pair in apart if pair <= groups), key=apart.get)
        groups -= {a, b}
        for c in groups:
            to = [apart[frozenset(pair)] for pair in ((a, c), (b, c), (a, b))]
            apart[frozenset([a + b, c])] = update(*to, len(a), len(b), len(c))
        groups.add(a + b)
        found[frozenset(SITES[i] for i in a + b)] = apart[frozenset([a, b])]
    return found


UPDATES = {
    "complete": lambda ac, bc, *_: max(ac, bc),
    "upgma": lambda ac, bc, ab, a, b, c: (a * ac + b * bc) / (a + b),
    "wpgma": lambda ac, bc, *_: (ac + bc) / 2,
    "ward": lambda ac, bc, ab, a, b, c: math.sqrt(((a + c) * ac**2 + (b + c) * bc**2 - c * ab**2) / (a + b + c)),
}


@pytest.mark.parametrize("linkage", UPDATES)
def test_dendrograms(road, linkage):
    merges = road.sql("select members, height, support from dendrograms where linkage = ?", [linkage]).rows()
    assert {frozenset(m): height for m, height, _ in merges} == pytest.approx(
        naive_heights(square(road), UPDATES[linkage])
    )
    support = {frozenset(members): value for members, _, value in merges}
    assert support[frozenset(SITES[:6])] == 1 and 0 < min(support.values()) < 0.9


def test_clusters_and_their_quality(road):
    distances = square(road)
    for k in (2, 3, 5):
        ours = road.sql("select cluster from clusters where linkage = 'upgma' and k = ? order by lect", [k])["cluster"]
        theirs = AgglomerativeClustering(k, metric="precomputed", linkage="average").fit_predict(distances)
        assert adjusted_rand_score(ours, theirs) == 1
        error = np.mean(theirs != theirs[(distances + 9 * np.eye(N)).argmin(axis=1)])
        found = road.sql(
            "select silhouette, loo_error from cluster_quality where linkage = 'upgma' and k = ?", [k]
        ).row(0)
        assert found == pytest.approx((silhouette_score(distances, theirs, metric="precomputed"), error))
    assert road.sql("select linkage, k from cluster_quality where chosen").rows() == [("ward", 2)]


def test_equal_distances_still_give_exactly_k_clusters():
    cuts = pl.from_arrow(Tree(np.ones(10), "complete").cuts(np.arange(5)))
    assert cuts.group_by("k").agg(pl.col("cluster").n_unique()).sort("k").rows() == [(k, k) for k in range(1, 6)]


def test_scaling(road):
    distances = square(road)
    query = "select x, y, stress from mds where (method, dimensions) = (?, 2) order by lect"
    ours = road.sql(query, ["classical"]).to_numpy()
    theirs = KernelPCA(2, kernel="precomputed").fit_transform(distances**2 / -2)
    assert np.abs(ours[:, :2]) == pytest.approx(np.abs(theirs), abs=1e-7)
    ranked = road.sql(query, ["nonmetric"]).to_numpy()
    assert ranked[0, 2] < ours[0, 2]
    theirs, _ = smacof(distances, metric=False, init=ours[:, :2], n_init=1, max_iter=300, eps=1e-9)
    assert np.corrcoef(pdist(theirs), pdist(ranked[:, :2]))[0, 1] > 0.999


def test_nonmetric_scaling_recovers_points_from_distorted_distances():
    points = np.random.default_rng(1).normal(size=(30, 2))
    distances = pdist(points) ** 3
    found = scaling.RankOrder(distances).nonmetric(scaling.classical(distances)[:, :2])
    assert np.corrcoef(pdist(found), pdist(points))[0, 1] > 0.995


@pytest.mark.parametrize("symmetric", [True, False])
def test_mantel_agrees_with_enumeration(symmetric):
    rng = np.random.default_rng(3)
    ours, theirs = (squareform(rng.random(15)) if symmetric else rng.random((6, 6)) for _ in range(2))
    theirs += ours * 0.4
    np.fill_diagonal(ours, np.nan)
    theirs[0, 1] = theirs[1, 0] = np.nan

    def r(order):
        shuffled = theirs[np.ix_(order, order)]
        used = ~np.isnan(ours + shuffled)
        return np.corrcoef(ours[used], shuffled[used])[0, 1]

    every = np.array([r(order) for order in itertools.permutations(range(6))])
    found = mantel(ours, theirs, 20_000, rng)
    assert found["r"] == pytest.approx(every[0])
    assert found["p_value"] == pytest.approx(np.mean(np.abs(every) >= abs(every[0]) - 1e-12), abs=0.01)


def test_geography_and_local_incoherence(road):
    places = np.radians(road.sql("select latitude, longitude from varieties order by variety").to_numpy())
    km, distances = haversine_distances(places) * 6371.0088, square(road)
    assert square(road, "select speaker, hearer, km from geographic_distances") == pytest.approx(km)
    r = np.corrcoef(squareform(km, checks=False), squareform(distances))[0, 1]
    assert road.sql("select r, p_value, n_pairs from validation").row(0) == pytest.approx((r, 0.001, N * (N - 1) / 2))
    weights = 2 ** (-np.arange(8) / 2)
    near = [np.take_along_axis(km, np.argsort(by, axis=1)[:, 1:9], 1) @ weights for by in (distances, km)]
    assert road.sql("select incoherence from local_incoherence").item() == pytest.approx(np.mean(near[0] / near[1] - 1))


def test_shibboleths(study_of):
    forms = {"A": "pa ti", "B": "pa ti", "C": "pa tu", "D": "ko tu", "E": "ko tu"}
    rows = [
        {"variety": v, "concept": c, "form": form}
        for v in forms
        for c, form in zip("xy", forms[v].split(), strict=True)
    ]
    study = study_of(rows)
    study.statistics("lexical", clusters=2)
    query = """select variant, representativeness, distinctiveness from shibboleths
        where cluster = (select cluster from clusters where chosen and lect = 'A') order by variant"""
    variants, *figures = zip(*study.sql(query).rows(), strict=True)
    assert variants == ("p a", "t i", "t u")
    assert np.array(figures) == pytest.approx(np.array([[1, 2 / 3, 1 / 3], [1, 1, (1 / 3 - 0.6) / 0.4]]))


def test_within_and_between(demo):
    cairo = demo.sql(
        "select avg(mean) from variation where measure = 'lexical' and [speaker, hearer] <@ ['Fes', 'Casablanca']"
    )
    query = (
        "select mean, n_pairs from within_between where measure = 'lexical' and within and speaker_variety = 'Moroccan'"
    )
    assert demo.sql(query).row(0) == pytest.approx((cairo.item(), 2))


def test_row_order_threads_and_memory_change_nothing(study_of, monkeypatch):
    rows, results = continuum(), []
    for threads in ("1", "3"):
        monkeypatch.setenv("ISOLECT_THREADS", threads)
        study = study_of(random.Random(threads).sample(rows, len(rows)), f"{threads}.csv")
        study.statistics("lexical", reference="s03")
        results.append([study.sql(f"from {view} order by all").drop("lect_id", strict=False) for view in VIEWS])
        monkeypatch.setattr(groundwork, "MOST_RESAMPLED_CELLS", 1000)
    for one, other in zip(*results, strict=True):
        assert one.height
        assert_frame_equal(one, other, abs_tol=1e-13, rel_tol=0)


@pytest.mark.held_open
@pytest.mark.parametrize("measure", ["cognate", "phone_frequency"])
def test_statistics_work_with_any_measure(demo, measure):
    check_statistics_of(demo, measure)


@pytest.mark.held_open
def test_what_cannot_be_computed_says_why(isolect, study_of):
    study = study_of("variety,concept,form\nA,x,pa\nB,x,pa\nC,z,ta\n")
    said = isolect("statistics", study.path)
    assert 'lack of words shared with some others: "C"' in said and "take three varieties" in said
    assert study.sql("select alpha, note is not null from reliability").rows() == [(None, True)]
    assert study.sql("select incoherence, note is not null from local_incoherence").rows() == [(None, True)]
    assert study.sql("from clusters").is_empty()
    assert study.closer("lexical", "A", "B", "C")["note"].str.contains("shares nothing").all()
    assert 'no linkage "single"' in isolect("statistics", study.path, "--linkage", "single", fails=True)


def test_identical_varieties_are_no_trouble(study_of):
    study = study_of(
        "variety,concept,form,lat,lon\n" + "".join(f"{v},{c},pa,{ord(v)},1\n" for v in "ABCD" for c in "xyz")
    )
    study.statistics()
    assert study.sql("select r, note from validation").rows() == [(None, "one of the two matrices is constant")]
    assert study.sql("select distinct x, y, stress from mds").rows() == [(0, 0, None)]


MATRICES = {
    "square.tsv": "\tA\tB\tC\nA\t0\t1\t2,5\nB\t1\t0\t3\nC\t2,5\t3\t0\n",
    "lower.csv": "site,A,B,C\nA,,,\nB,1,,\nC,2.5,3,\n",
    "from_r.csv": '"A","B","C"\n"A",NA,1,2.5\n"B",1,NA,3\n"C",2.5,3,NA\n',
    "zeros.csv": ",A,B,C\nA,0,0,0\nB,1,0,0\nC,2.5,3,0\n",
    "long.csv": "a,b,distance\nA,B,1\nA,C,2.5\nC,B,3\n",
    "l04.dif": "# made by leven\n3\nA\nB\nC\n1\n2.5\n3\n",
}


@pytest.mark.parametrize("name", MATRICES)
@pytest.mark.held_open
def test_matrices_load_in_any_shape(study, write, name):
    for _ in range(2):
        study.load(write(MATRICES[name], name))
    found = study.sql("select speaker || hearer, value from outside_matrices order by all").rows()
    assert found == [("AB", 1), ("AC", 2.5), ("BA", 1), ("BC", 3), ("CA", 2.5), ("CB", 3)]


@pytest.mark.held_open
def test_directional_matrices_and_labels_that_match_nothing(study, write):
    [loaded] = study.load(
        write(",A,B,C,Dd\nA,0,1,2,1\nB,5,0,3,1\nC,2,3,0,1\nDd,1,1,1,0\n", "heard.csv"), rows="hearers"
    )
    assert '"Dd" is no variety' in str(loaded)
    assert study.sql("select value from outside_matrices where (speaker, hearer) = ('A', 'B')").item() == 5
    study.statistics("lexical")
    assert study.sql("select directions, n_pairs from validation").rows() == [("averaged", 3), ("directional", 6)]
    with pytest.raises(IsolectError, match='"X", "Y" is no variety'):
        study.load(write(",X,Y\nX,0,1\nY,1,0\n", "other.csv"))
    with pytest.raises(IsolectError, match="thousands comma"):
        study.load(write("a\tb\tkm\nA\tB\t950\nA\tC\t1,200\n", "other.tsv"))
    assert "As at its last load: --rows hearers." in str(study.load(study.path.with_name("heard.csv"))[0])
    for text, rows in (("hearer_variety,speaker_variety,score\nB,A,1\nA,B,2\n", None), ("A,B,1\nB,A,2\n", "speakers")):
        study.load(write(text, "heard.csv"), kind="matrix", rows=rows)
        assert study.sql("select speaker, value from outside_matrices order by all").rows() == [("A", 1), ("B", 2)]
    with pytest.raises(IsolectError, match='row 3: "x" is not a number'):
        study.load(write("a,b,d\nA,B,1\nA,C,x\n", "other.csv"))
