"""The options that a study remembers for each file, and the varieties that were removed from it."""

from dataclasses import dataclass
from typing import Any

import polars as pl

from isolect.analysis.phonetics.profiles import Rule
from isolect.loaders.contents import Contents
from isolect.loaders.names import name_key, tidy_name
from isolect.loaders.options import Options
from isolect.loaders.store.sources import REMOVED, is_removed
from isolect.schema.wording import listed

# The frames in which each kind of name stands, and under which headings.
_PLACES: dict[str, dict[str, tuple[str, ...]]] = {
    "variety": {
        **dict.fromkeys(("forms", "feature_values", "formants", "varieties", "participants"), ("variety",)),
        "matrix": ("speaker", "hearer"),
        "shapes": ("name",),
    },
    "concept": dict.fromkeys(("forms", "formants", "concepts"), ("concept",)),
}


@dataclass(frozen=True)
class Recalled:
    """How to read a file: as the user says now, and otherwise as at its last load."""

    options: Options
    rules: tuple[Rule, ...]  # of the transcription profile
    removed: tuple[str, ...]  # varieties, by the checksums of their names
    note: str


def recall(remembered: dict[str, Any], given: Options) -> Recalled:
    """Complete the options that are given now with those of the file's last load."""
    earlier = dict(remembered)
    notation, rules = earlier.pop("notation", None), tuple(map(tuple, earlier.pop("rules", [])))
    removed = tuple(earlier.pop(REMOVED, ()))
    arguments = [
        f"--{name.replace('_', '-')} {value or chr(34) * 2}"
        for name, values in earlier.items()
        if name not in given.given()
        for value in (values if isinstance(values, list | tuple) else [values])
    ]
    if notation and notation != "ipa":
        earlier["profile"] = notation
    return Recalled(
        Options(**(earlier | given.given())),
        rules=() if given.profile or given.reading else rules,
        removed=() if "" in (given.without or ()) else removed,
        note=f"As at its last load: {' '.join(arguments)}." if arguments else "",
    )


def to_remember(recalled: Recalled) -> dict[str, object]:
    """The options to keep. A profile is kept apart, as its notation and rules, since its file may be gone."""
    options = recalled.options
    kept = {key: value for key, value in options.given().items() if key not in ("overlap", "reading", "profile")}
    if options.profile == ("ipa",):
        kept["profile"] = "ipa"
    if recalled.removed:
        kept[REMOVED] = list(recalled.removed)
    return kept


def leave_out(contents: Contents, recalled: Recalled) -> bool:
    """Take out what --without names, and the varieties that were removed. Returns whether any were there."""
    unwanted = set(filter(None, map(tidy_name, recalled.options.without or ())))
    if not unwanted and not recalled.removed:
        return False
    found: set[str] = set()
    for role, places in _PLACES.items():
        names = {
            name
            for part, headings in places.items()
            for one in headings
            for name in getattr(contents, part)[one].unique()
        }
        names.discard(None)
        keys = {name_key(name) for name in unwanted - names}
        outgoing = {name for name in names if name in unwanted or name_key(name) in keys}
        if role == "variety":
            outgoing |= {name for name in names if is_removed(name, recalled.removed)}
        for part, headings in places.items():
            is_outgoing = pl.any_horizontal(pl.col(headings).is_in(outgoing, nulls_equal=True))
            setattr(contents, part, getattr(contents, part).filter(~is_outgoing))
        found |= outgoing
    if unfound := sorted(name for name in unwanted if name_key(name) not in set(map(name_key, found))):
        contents.notes.append(f"Nothing to leave out is called {listed(unfound)}.")
    if found:
        contents.notes.append(f'Left out, as asked: {listed(sorted(found))}. To load all, give --without "".')
    return bool(found)
