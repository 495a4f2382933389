"""A table of measured formants whose true values are known."""

import random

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
