"""What a column's heading says about its role."""

import re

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
    "longitude": ("longitude", "lon", "lng"),
}
WORD_ROLES = ("form", "segments", "script")


def heading_key(heading: str) -> str:
    return re.sub(r"[\s_-]+", "_", heading.strip().casefold())


def roles_in(header: list[str]) -> dict[str, int]:
    """The column of each role that the header names."""
    keys = [heading_key(heading) for heading in header]
    found = {role: [keys.index(name) for name in names if name in keys] for role, names in HEADINGS.items()}
    return {role: columns[0] for role, columns in found.items() if columns}


def missing_roles(roles: dict[str, int]) -> list[str]:
    """Which of the three things that a long table needs it lacks."""
    missing = [role for role in ("variety", "concept") if role not in roles]
    return missing if any(role in roles for role in WORD_ROLES) else [*missing, "form"]
