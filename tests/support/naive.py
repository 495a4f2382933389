"""The measures as their definitions read, in exact fractions and with no thought for speed."""

import itertools
import math
from collections import defaultdict
from fractions import Fraction
from functools import cache

from scipy import stats
from scipy.optimize import linear_sum_assignment


def edit(a, b, substitute=lambda x, y: int(x != y), delete=lambda x: 1, insert=lambda y: 1):
    """The least cost, and the length of the longest alignment that has it."""

    @cache
    def best(i, j):
        steps = []
        if i:
            steps.append((delete(a[i - 1]), best(i - 1, j)))
        if j:
            steps.append((insert(b[j - 1]), best(i, j - 1)))
        if i and j:
            steps.append((substitute(a[i - 1], b[j - 1]), best(i - 1, j - 1)))
        return min(((cost + before, shorter - 1) for cost, (before, shorter) in steps), default=(0, 0))

    cost, negative_length = best(len(a), len(b))
    return cost, -negative_length


def random_rows(random, varieties=4, concepts=7, most_forms=3, participants=2):
    """A word list with gaps, repeats, homophones in different sets, and forms that nobody judged."""
    return [
        {
            "variety": f"V{variety}",
            "participant": f"P{variety}.{participant}",
            "concept": f"c{concept}",
            "form": "".join(random.choices("ptai", k=random.randint(1, 4))),
            "cognate": random.choice(["1", "1", "2", "3", ""]),
            "round": random.choice([1, 1, 2]),
        }
        for concept in range(concepts)
        for variety in range(varieties)
        for participant in range(participants)
        for _ in range(random.randint(0, 1 if concept % 3 == 0 else most_forms) * (concept % 3 or not participant > 0))
    ]


def lexicon(rows, level="variety", method="levenshtein", words="all", first_round_only=False, **_):
    """lect → concept → [(form, cognate sets, copies)]"""
    responses = defaultdict(list)
    for row in rows:
        if row["round"] == 1 or not first_round_only:
            responses[row[level], row["concept"], row["form"]].append(row)
    lects = {row[level]: defaultdict(list) for row in rows}
    for (lect, concept, form), said in responses.items():
        sets = {row["cognate"] for row in said} - {""}
        copies = len({row["participant"] for row in said}) if method == "cognate" else len(said)
        if sets or (method != "cognate" and words == "all"):
            lects[lect][concept].append((form, sets, copies))
    return lects


def observations(spoken, known, *, edit=edit, **settings):
    """(distance, weight) for each word of one concept that counts, or for the concept if it counts once."""
    words, pairing = settings.get("words", "all"), settings.get("pairing", "nearest")
    if not spoken or not known:
        return []
    if settings.get("method") == "cognate":
        missed = sum(copies for _, sets, copies in spoken if not any(sets & other[1] for other in known))
        return [(Fraction(missed, sum(word[2] for word in spoken)), 1)]

    def compare(a, b):
        cost, length = edit(a[0], b[0])
        sizes = {
            "longer": max(len(a[0]), len(b[0])),
            "sum": len(a[0]) + len(b[0]),
            "alignment": length,
            "none": 1,
        }
        divisor = sizes[settings.get("normalisation", "longer")]
        return cost, -divisor, words != "all" and not a[1] & b[1]

    def nearest(these, those):
        for a in these:
            options = [key for b in those if not (key := compare(a, b))[2] or words != "cognates"]
            if options and not min(options)[2]:
                yield min(options)

    if pairing == "gabmap":
        these, those = ([word for word in side for _ in range(word[2])] for side in (spoken, known))
        size = math.lcm(len(these), len(those))
        keys = [[compare(a, b) for b in those * (size // len(those))] for a in these * (size // len(these))]
        costs = [[1000 if barred else float(cost / -minus) for cost, minus, barred in row] for row in keys]
        found = [keys[i][j] for i, j in zip(*linear_sum_assignment(costs), strict=True) if not keys[i][j][2]]
    else:
        found = [*nearest(spoken, known), *(nearest(known, spoken) if pairing == "bilbao" else [])]
    by_length = settings.get("averaging") == "ratio_of_sums"
    pairs = [(Fraction(cost) / -minus, -minus if by_length else 1) for cost, minus, _ in found]
    if pairing == "nearest" or not pairs:
        return pairs
    total = sum(weight for _, weight in pairs)
    return [(sum(distance * weight for distance, weight in pairs) / total, Fraction(total, len(pairs)))]


def margin(units, mean):
    """Half the 95% interval of a ratio Σs / Σn over independent (s, n)."""
    k, total = len(units), sum(n for _, n in units)
    variance = Fraction(k, k - 1) * sum((s - mean * n) ** 2 for s, n in units) / total**2
    return stats.t.ppf(0.975, k - 1) * math.sqrt(variance)


def cell(speaker, hearer, **settings):
    """mean, ci_low, ci_high, word_ci_low, word_ci_high, n_words, n_concepts"""
    concepts = [observations(forms, hearer.get(concept), **settings) for concept, forms in speaker.items()]
    concepts = [[(distance * weight, weight) for distance, weight in words] for words in concepts if words]
    words = [word for concept in concepts for word in concept]
    if not words:
        return (None, None, None, None, None, 0, 0)
    mean = Fraction(sum(s for s, _ in words)) / sum(n for _, n in words)
    if len(concepts) < 2:
        return (float(mean), None, None, None, None, len(words), 1)
    by_concept = margin([(sum(s for s, _ in c), sum(n for _, n in c)) for c in concepts], mean)
    by_word = margin(words, mean)
    bounds = (mean - by_concept, mean + by_concept, mean - by_word, mean + by_word)
    return (float(mean), *bounds, len(words), len(concepts))


def cuts(a, b):
    """Every way to cut two lists of forms to the shorter one's length."""
    keep = min(len(a), len(b))
    a, b = ([(form, sets, 1) for form, sets, _ in side] for side in (a, b))
    return list(itertools.product(itertools.combinations(a, keep), itertools.combinations(b, keep)))
