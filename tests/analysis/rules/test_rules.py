import re
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given, reject
from hypothesis import strategies as st
from scipy import stats

from isolect import IsolectError
from isolect.analysis.rules.engine import Engine, Rule
from isolect.analysis.rules.features import Sounds
from isolect.analysis.rules.notation import read_rule, segments_of

pytestmark = pytest.mark.held_open

CHECKS = {
    "article": {"alsajjaːrah": "assajjaːrah", "alqamar": "alqamar"},
    "deglottalisation": {"faʔs": "faːs", "muʔmin": "muːmin", "biʔr": "biːr", "saʔal": "saʔal"},
    "pronoun_harmony": {"ʕalajihum": "ʕalajihim"},
    "imala": {"salaːmih": "saleːmih"},
    "rounding": {"kul": "kʷul"},
    "labialisation": {"minmaː": "mimmaː"},
    "emphasis": {"satˤer": "sˤatˤer"},
    "voicing": {"muhandis": "muhandiz", "ʔidtaʕaː": "ʔiddaʕaː"},
    "devoicing": {"ʔid͡ʒtamaʕa": "ʔiʃtamaʕa", "kabt": "kapt"},
}


def applied(rule, word):
    engine = Engine([Rule("", rule, "", (), read_rule(rule, {}))], Sounds({}))
    return "".join(engine.surface(segments_of(word)))


def test_the_nine_arabic_rules(study):
    for name, checks in CHECKS.items():
        found = study.sql("select word, apply_rules(word, ?) from unnest(?) t (word)", [f"arabic:{name}", list(checks)])
        assert dict(found.rows()) == checks
    assert study.rules("kunbut").rows() == [
        (0, None, None, "kunbut"),
        (1, "rounding", "partial, regressive, adjacent", "kʷunbʷut"),
        (2, "labialisation", "partial, regressive, adjacent", "kʷumbʷut"),
    ]


@pytest.mark.parametrize(
    ("rule", "word", "surface"),
    [
        ("n -> [αplace] / _ [+stop αplace]", "anpankanqanʔ", "ampaŋkaɴqanʔ"),
        ("[-son] -> [αvoice] / _ [-son, αvoice]", "asbazt", "azbast"),
        ("[-son] → [−voice] / _ #", "bad͡ʒ", "bat͡ʃ"),
        ("V -> [-αround] / [+vowel αround] C _", "iti", "ity"),
        ("∅ -> i / C _ C #", "kabt", "kabit"),
        ("0 > ʔ / # _ V", "ana", "ʔana"),
        ("ʔ -> ∅ / _ #, # _", "ʔaʔaʔ", "aʔa"),
        ("C1 C2 -> C2 C1 / V _ V", "malʕa", "maʕla"),
        ("C1 C1 -> C1[+long]", "atta tka", "atːatka"),
        ("{p, t, k} -> {b, d, g} / V_V", "pataka", "padaɡa"),
        ("[+stop] -> [+continuant] / V _ V", "abaka", "aβaxa"),
        ("V -> [+nasal] / _ [+nasal]", "aːn", "ãːn"),
        ("a -> e / _ C₀ i", "astiato", "estiato"),
        ("a -> e / _ C* e", "tatate", "tatete"),
        ("e -> [+high]; i -> a / _ #", "tete", "tita"),
        ("k -> t͡ʃ / _ [+front]", "kika", "t͡ʃit͡ʃa"),
        ("l -> [-voice] / _ #", "al", "al̥"),
        ("V -> Vː / _ #", "ata", "ataː"),
        ("Vː ⟶ V", "aːtaː", "ata"),
        ("t -> d / V _ CV", "atra", "adra"),
        ("ʔ V -> V / # _", "ʔana", "ana"),
        ("V C -> C / _ #", "tab", "tb"),
        ("n C -> Cː", "anta", "atːa"),
        ("CV -> VC / # _", "tab", "atb"),
        ("C C -> C Cː", "akta", "aktːa"),
        ("V -> V ʔ V / _ #", "ta", "taʔa"),
        ("Vː C -> V Cː", "taːba", "tabːa"),
        ("V1ː -> V1", "teː", "te"),
        ("Vː -> V[+high]", "peːt", "piːt"),
        ("Vː -> V V", "paː", "paa"),
        ("V[+long] -> V", "paːt", "pat"),
        ("V₁ -> ∅ / _ V₂", "tai", "ti"),
        ("[+stop] V -> C[+voice] V", "ata", "ada"),
        ("C1[+nasal] C2 -> C2 C1", "anta", "atna"),
        ("C₁ C₂ -> C₂", "anta", "ata"),
        ("V[+high] -> [-high] / _ q", "ɪqʊqiq", "eqoqeq"),
    ],
)
def test_the_notation(rule, word, surface):
    assert applied(rule, word) == surface


@given(*(st.text("ptai", min_size=least, max_size=most) for least, most in ((1, 2), (0, 2), (0, 2), (0, 2), (1, 9))))
def test_plain_rules_agree_with_regular_expressions(old, new, before, after, word):
    assert applied(f"{old} -> {new or '∅'} / {before} _ {after}", word) == re.sub(
        f"(?<={before}){old}(?={after})", new, word
    )


def test_a_rule_without_the_tie_bar_of_the_study_is_pointed_out(study):
    said = study.define_rules("mine", "backing: tʃ -> k\nfronting: k -> t͡ʃ / _ a")
    assert 'length: "backing"' in said and 'The study has "t͡ʃ"' in said
    assert "tie bar" not in study.define_rules("mine", "t͡ʃ -> k")


PATTERN = st.lists(st.sampled_from("a t C V C1 (C) (a) {a,t} {t,#} {at,n} C* ... # [+nasal]".split()), max_size=2)


@given(PATTERN, st.sampled_from(["∅", "i", "m a"]), PATTERN, PATTERN, st.text("atn", min_size=1, max_size=6))
def test_the_sieve_passes_every_place_where_a_rule_applies(old, new, before, after, word):
    rule = f"{' '.join(old) or '∅'} -> {new} / {' '.join(before)} _ {' '.join(after)}"
    try:
        sieved = applied(rule, word)
    except IsolectError:
        reject()
    with patch.object(Engine, "_may_open", lambda *_: True):
        assert applied(rule, word) == sieved


@given(
    st.lists(
        st.sampled_from("a t C V1 -> -> / _ _ # ( ) { } , ; [ ] [+nasal] [αplace] ∅ * ... 2 Q - é".split()), max_size=9
    )
)
def test_any_text_is_a_rule_or_a_clear_error(parts):
    for text in (" ".join(parts), "a -> " + "".join(parts), "".join(parts) + " -> [+long] / _ t"):
        try:
            assert isinstance(applied(text, "tanta"), str)
        except IsolectError as error:
            assert "^" in str(error)


@pytest.mark.parametrize(
    ("rule", "message", "at"),
    [
        ("n -> m / _ [+bilabal]", 'Did you mean "bilabial"', 13),
        ("n m / _ b", "arrow", 4),
        ("n -> C1 / _ b", "copies C1", 5),
        ("V V -> V", "which sound", 7),
        ("V[+long] -> V V", "keep or lose", 12),
        ("ʔ V -> [+long]", "which sound", 7),
        ("a -> e / _ C₂", "two or more", 12),
        ("{p t} -> b", "commas", 4),
        ("t -> ø / _ #", "deletion", 5),
        ("b -> p / _ # final", "edge", 11),
    ],
)
def test_a_mistake_is_pointed_at(study, isolect, write, rule, message, at):
    for said in (
        isolect("rules", study.path, "--add", write(f"# mine\n{rule}\n", "mine.txt"), fails=True),
        isolect("rules", "ana", "--set", rule, fails=True),
    ):
        assert message in said and f"\n  {rule}\n  {' ' * at}^" in said
    assert study.sql("select distinct rule_set from rules").item() == "arabic"


def test_the_command(study, isolect, write):
    assert re.search(r"article +complete, regressive, adjacent +assajjaːrah", isolect("rules", "alsajjaːrah"))
    text = "Front = i e a\nfronting: k -> t͡ʃ / _ Front (partial, regressive) @ A\nx: z -> s\n# off: a -> e\n"
    said = isolect("rules", study.path, "--add", write(text, "mine.txt", "utf-8-sig"))
    assert "2 rules" in said and 'length: "x".' in said
    study.sql("update varieties set variety = 'Z' where variety = 'A'", write=True)
    assert (
        isolect("rules", study.path, "--set", "mine", "--format", "csv")
        .splitlines()[1:3][0]
        .startswith("Z,dog,kalb,t͡ʃalb")
    )
    assert "kelb" not in isolect("rules", study.path, "--set", "mine") and "fronting" in isolect("rules", study.path)


def test_a_measure_says_what_each_rule_explains(study, tmp_path):
    study.define_rules("mine", "glottal: q -> ʔ\nfronting: k -> t͡ʃ / _ a\nidle: z -> s")
    study.define_measure("ruled", rule_set="mine")
    study.define_measure("one", rule_set="mine:glottal")
    study.analyze(["lexical", "ruled", "one"])
    where = "(speaker, hearer) = ('B', 'A')"
    means = dict(study.sql(f"select measure, mean from variation where {where}").rows())
    query = f"select rule, without_rules, with_rule, ci_high from rule_effects where measure = 'ruled' and {where}"
    effects = {rule: figures for rule, *figures in study.sql(query).rows()}
    falls = np.array([0, 0, 0.2])
    high = stats.t.interval(0.95, 2, falls.mean(), stats.sem(falls))[1]
    assert effects["glottal"] == pytest.approx([means["lexical"], means["one"], high])
    assert effects[None][1] == pytest.approx(means["ruled"]) and effects["idle"][2] == 0
    assert study.sql("select rule from rule_ranking where measure = 'ruled' and rank = 1").item() == "glottal"
    assert study.compare("one", "B", "A").filter(concept="moon")["distance"].item() == 0
    assert study.sql("select ipa_distance('qa', 'ʔa', 'one')").item() == 0
    study.sql("update rules set rule = 'q -> k' where name = 'glottal'", write=True)
    assert set(study.sql("select measure from stale_results")["measure"]) == {"ruled", "one"}
    assert "Rules by what they explain" in study.report(tmp_path / "r.html").read_text("utf-8")


def test_reordering_rules_without_steps_outdates_their_measure(study):
    insert = "delete from rules; insert into rules (rule_set, rule) values ('r', '{}'), ('r', '{}')"
    study.sql(insert.format("e -> i", "i -> a"), write=True)
    study.define_measure("ruled", rule_set="r")
    study.analyze("ruled")
    study.sql(insert.format("i -> a", "e -> i"), write=True)
    assert study.sql("select measure from stale_results").item() == "ruled"


def test_two_bare_words_have_no_distance_under_a_rule_for_one_variety(study):
    study.define_rules("r", "e -> a @ C")
    study.define_measure("ruled", rule_set="r")
    with pytest.raises(IsolectError, match="whose words they are"):
        study.sql("select ipa_distance('kalb', 'kelb', 'ruled')")
    assert study.sql("select ipa_levenshtein(array_value('k', 'a'), 'ka')").item() == 0


def test_a_rule_for_a_variety_that_is_gone_stops_only_its_measure(study):
    study.define_rules("mine", "k -> x @ C")
    study.define_measure("ruled", like="lexical", rule_set="mine")
    study.analyze("ruled")
    study.remove(variety="C")
    said = str(study.analyze())
    assert "lexical: 2 varieties" in said and 'ruled: not run, because the rule "k -> x" is for "C"' in said
