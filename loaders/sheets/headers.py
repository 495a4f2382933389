"""What a column's heading says about its role."""

import re
from collections.abc import Iterable
from functools import lru_cache

# For each role, the headings that mean it: ours, then LingPy's and CLDF's. The first one present is used.
HEADINGS = {
    "variety": (
        "variety",
        "doculect",
        "language_name",
        "language",
        "language_id",
        "taxon",
        "taxa",
        "dialect",
    ),
    "concept": ("concept", "parameter_name", "parameter_id", "parameter", "meaning", "gloss"),
    "form": ("ipa", "form", "transcription", "value", "counterpart"),
    "segments": ("segments", "tokens"),
    "script": ("script",),
    "participant": ("participant", "participant_id", "informant", "consultant", "speaker"),
    "cognate": ("cognate", "cognate_set", "cognate_sets", "cognate_id", "cognateset_id", "cogid", "cognacy", "cogids"),
    "loan": ("loan", "borrowing"),
    "context": ("context",),
    "round": ("round",),
    "repetition": ("repetition",),
    "audio": ("audio",),
    "start": ("start",),
    "end": ("end",),
    "textgrid": ("textgrid",),
    "latitude": ("latitude", "lat"),
    "longitude": ("longitude", "lon", "lng", "long"),
}
# The headings of a wide sheet's leading columns, and of columns that hold no forms.
NUMBER_LABELS = ("no", "nr", "num", "number", "#", "№", "n°", "id", "item_no", "item_number", "index")
CONCEPT_LABELS = (
    *(*HEADINGS["concept"], "concepts", "glosses", "english", "english_gloss", "item", "word", "words", "prompt"),
    *("stimulus", "stichwort", "begriff", "bedeutung", "glose", "glosa", "concepto", "significado"),
)
VARIETY_LABELS = (*HEADINGS["variety"], "varieties", "languages", "site", "village", "location", "place", "town")
NOTE_LABELS = (
    *("note", "notes", "comment", "comments", "remark", "remarks", "source", "pos", "part_of_speech", "category"),
    *("semantic_field", "domain", "concepticon_id", "concepticon_gloss", "definition", "description"),
    *("bemerkung", "bemerkungen", "anmerkung", "anmerkungen", "kommentar", "notizen", "remarque", "remarques"),
    *("commentaire", "commentaires", "notas", "observaciones", "comentarios", "observações", "opmerkingen"),
    *("примечания", "комментарий", "ملاحظات", "备注"),
)
# Glosses if they follow the first one and have no IPA in them; otherwise varieties.
GLOSS_LANGUAGES = (
    *("english", "french", "spanish", "portuguese", "german", "dutch", "russian", "chinese", "mandarin", "thai"),
    *("indonesian", "malay", "hindi", "nepali", "swahili", "tok_pisin", "arabic", "burmese", "vietnamese"),
    *("deutsch", "hochdeutsch", "français", "español", "português", "italian", "italiano", "nederlands", "русский"),
)
WORD_ROLES = ("form", "segments", "script")
_GAPS = re.compile(r"[\s_-]+")
ROWS_ABOVE_HEADER = 30  # of a wide sheet or a list


@lru_cache(1 << 16)
def heading_key(heading: str) -> str:
    """Reduce a heading to the form in which it is looked up: "Language name:" gives language_name."""
    return _GAPS.sub("_", heading.casefold().strip(" .:\u200b\ufeff"))


def mentions(row: list[str], names: Iterable[str]) -> bool:
    """Whether a row may have one of these headings. It is a quick test, which rules out most rows of forms."""
    text = " ".join(row).casefold()
    return any(name.partition("_")[0] in text for name in names)


def roles_in(header: list[str]) -> dict[str, int]:
    """The column of each role that the header names."""
    keys = [heading_key(heading) for heading in header]
    candidates = {role: [keys.index(name) for name in names if name in keys] for role, names in HEADINGS.items()}
    # Beside a heading that no concept of a wide sheet would have, looser ones can be trusted.
    if {"ipa", "transcription", "segments", "tokens"} & set(keys):
        for role, names in (("variety", VARIETY_LABELS), ("concept", CONCEPT_LABELS)):
            candidates[role] += [keys.index(name) for name in names if name in keys]
    return {role: columns[0] for role, columns in candidates.items() if columns}


def missing_roles(roles: dict[str, int]) -> list[str]:
    """Which of the three things that a long table needs it lacks."""
    missing = [role for role in ("variety", "concept") if role not in roles]
    return missing if any(role in roles for role in WORD_ROLES) else [*missing, "form"]
