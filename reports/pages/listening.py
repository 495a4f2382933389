"""The listening page: every form, with its sayings to play. The sound is in the page, so it can be sent on."""

import base64
import io
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import soundfile
from duckdb import DuckDBPyConnection as Connection
from numpy.typing import NDArray

from isolect.reports.outputs import output_file
from isolect.reports.pages.rendering import environment
from isolect.schema.errors import IsolectError
from isolect.schema.locations import Locations
from isolect.schema.progress import progress
from isolect.schema.statements import Queries
from isolect.schema.wording import counted, listed

QUERIES = Queries("isolect.reports.pages")
MOST_SAYINGS = 20_000  # They make some 120 MB of page.
PEAK = 0.8  # of full scale, which leaves room for the overshoot of MP3
# From a file, a start and an end: the samples and their rate, or what is wrong.
Reader = Callable[[Path, float | None, float | None], tuple[NDArray[np.float64], int] | str]


def write_listening_page(
    connection: Connection, study: Path, output: Path, read: Reader, variety: str | None, participant: str | None
) -> str:
    """Write the page for the whole study, or for one variety or participant, and say what it holds."""
    forms = QUERIES.rows(connection, "listening", variety=variety, participant=participant)
    locate = Locations(connection, study.parent)
    sayings = [saying for form in forms for saying in form["sayings"]]
    if not sayings:
        whose = " of that variety or participant" if variety or participant else ""
        raise IsolectError(f"The study has no recorded word{whose}.")
    if len(sayings) > MOST_SAYINGS:
        raise IsolectError(
            f"{len(sayings):,} sayings are over a page's {MOST_SAYINGS:,}. Choose a --variety or --participant."
        )
    with output_file(connection, study, output) as draft, progress("packing the sound", len(sayings)) as done:
        for number, saying in enumerate(sayings, 1):
            saying |= _sound_or_problem(read, locate(saying["path"]), saying)
            done(number)
        page = environment().get_template("listening.html").render(forms=forms, title=study.stem)
        draft.write_text(page, encoding="utf-8")
    message = f"{output}: {counted(len(forms), 'form')} with {counted(len(sayings), 'saying')}."
    unplayable = dict.fromkeys(f"{saying['path']} ({saying['problem']})" for saying in sayings if saying["problem"])
    if unplayable:
        message += f" Unplayable: {listed(unplayable)}."
    return message


def _sound_or_problem(read: Reader, file: Path, saying: dict[str, Any]) -> dict[str, str]:
    """A saying's `sound` as MP3 in base 64, or the `problem` that kept it from being read. The other is empty."""
    result = read(file, saying["start"], saying["end"])
    if isinstance(result, str):
        return {"problem": result, "sound": ""}
    samples, rate = result
    mp3 = io.BytesIO()
    soundfile.write(mp3, samples * PEAK / np.abs(samples).max(), rate, format="MP3")
    return {"problem": "", "sound": base64.b64encode(mp3.getvalue()).decode()}
