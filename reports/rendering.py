"""The templates' environment."""

from pathlib import Path

import jinja2

from isolect.reports.panels import number
from isolect.schema.wording import automatic_basis, counted


def environment(templates: Path | None = None) -> jinja2.Environment:
    """A file of the user's takes the place of ours, which it can still extend as "isolect/NAME"."""
    ours = jinja2.PackageLoader("isolect.reports")
    loaders = [
        *[jinja2.FileSystemLoader(templates or "")] * bool(templates),
        ours,
        jinja2.PrefixLoader({"isolect": ours}),
    ]
    made = jinja2.Environment(
        loader=jinja2.ChoiceLoader(loaders),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    made.filters |= {"counted": counted, "cell": _cell, "automatic_basis": automatic_basis}
    return made


def _cell(value: object) -> str:
    if isinstance(value, float):
        return "< 0.001" if 0 < value < 0.0005 else number(value)
    return "" if value is None else str(value)
