"""The Jinja environment that the pages are rendered in."""

from pathlib import Path

import jinja2

from isolect.reports.wording import number
from isolect.schema.wording import automatic_basis, counted

_ROUNDS_TO_ZERO = 0.0005  # at three decimals


def environment(templates: Path | None = None) -> jinja2.Environment:
    """An environment with our templates and filters.

    A file in the user's folder `templates` takes the place of ours, which it can still extend as "isolect/NAME".
    """
    ours = jinja2.PackageLoader("isolect.reports.pages")
    loaders = [ours, jinja2.PrefixLoader({"isolect": ours})]
    if templates:
        loaders.insert(0, jinja2.FileSystemLoader(templates))
    jinja = jinja2.Environment(
        loader=jinja2.ChoiceLoader(loaders),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    jinja.filters |= {"counted": counted, "cell": _cell, "automatic_basis": automatic_basis}
    return jinja


def _cell(value: object) -> str:
    """A value as it reads in a table."""
    if isinstance(value, float):
        return "< 0.001" if 0 < value < _ROUNDS_TO_ZERO else number(value)
    return "" if value is None else str(value)
