"""Small word lists with known properties."""

import random

from support.paths import FAULTS

WORDS = """variety,concept,form,cognate
A,dog,kalb,1
A,dog,d͡ʒaru,2
B,dog,kelb,1
C,dog,t͡ʃalb,1
A,sun,ʃams,1
B,sun,ʃəmʃ,1
C,sun,ɡajla,2
A,moon,qamar,1
B,moon,ʔamar,1
C,moon,ɡumar,1
"""

# Three varieties of Arabic and three concepts, for the tests of editing and reloading.
BASE = (FAULTS / "15-base.csv").read_text("utf-8")

SHIFTS = {"A": {}, "B": {"p": "f", "t": "s"}, "C": {"k": "t͡ʃ", "a": "o"}, "D": {"p": "h", "l": "n", "s": "ʃ"}}


def family(n_concepts=40, judged=SHIFTS, shifts=SHIFTS):
    """Daughters with regular sound changes, which have each replaced some words."""
    rng, rows = random.Random(1), []
    for concept in range(n_concepts):
        roots = [[rng.choice(sounds) for sounds in ("ptksmlrbd", "aiu") * 3][:5] for _ in range(5)]
        for number, (variety, shift) in enumerate(shifts.items(), 1):
            root = number * (rng.random() < 0.25)
            form = "".join(shift.get(sound, sound) for sound in roots[root])
            code = f"1-{root + 1}" if variety in judged else ""
            rows.append({"variety": variety, "concept": f"c{concept:02}", "form": form, "cognate": code})
    return rows


HOSTILE = ["</script><img src=x onerror=alert(1)>", "=1+1", "O'Brien; drop table forms", "مصر {{ 7 * 7 }} $measure"]


def hostile_rows():
    """A list whose names would do harm if they were taken for HTML, SQL, a formula or a template."""
    forms = ["pata", "pita", "bitu", "mudu", "<b>"]
    return [
        {"variety": name, "concept": concept, "form": forms[(place + number) % 5][: 2 + number] + "a" * synonym}
        | {"cognate": place % 2, "latitude": place**2, "longitude": 179 + place}
        for place, name in enumerate(HOSTILE)
        for number, concept in enumerate(HOSTILE)
        for synonym in range(1 + (place > number))
    ]
