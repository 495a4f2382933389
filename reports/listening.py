"""The listening page: every form, with its sayings to play. The sound is in the page, so it can be sent on."""

import base64
import io
from collections.abc import Callable
from pathlib import Path

import numpy as np
import soundfile
from duckdb import DuckDBPyConnection as Connection
from numpy.typing import NDArray

from isolect.reports.outputs import output_file
from isolect.reports.panels import QUERIES
from isolect.reports.rendering import environment
from isolect.schema.errors import IsolectError
from isolect.schema.locations import Locations
from isolect.schema.progress import progress
from isolect.schema.wording import counted, listed

# Some 120 MB of page.
MOST_SAYINGS = 20_000
# From a file, a start and an end: the samples and their rate, or what is wrong.
Reader = Callable[[Path, float | None, float | None], tuple[NDArray[np.float64], int] | str]


def write_listening_page(
    connection: Connection, study: Path, output: Path, read: Reader, variety: str | None, participant: str | None
) -> str:
    forms, locate = (
        QUERIES.rows(connection, "listening", variety=variety, participant=participant),
        Locations(connection, study.parent),
    )
    sayings = [saying for form in forms for saying in form["sayings"]]
    if not sayings:
        raise IsolectError(
            f"The study has no recorded word{' of that variety or participant' * bool(variety or participant)}."
        )
    if len(sayings) > MOST_SAYINGS:
        raise IsolectError(
            f"{len(sayings):,} sayings are over a page's {MOST_SAYINGS:,}. Choose a --variety or --participant."
        )
    with output_file(connection, study, output) as draft, progress("packing the sound", len(sayings)) as done:
        for number, saying in enumerate(sayings, 1):
            sound = read(locate(saying["path"]), saying["start"], saying["end"])
            saying |= (
                {"problem": sound, "sound": ""} if isinstance(sound, str) else {"problem": "", "sound": _packed(*sound)}
            )
            done(number)
        draft.write_text(
            environment().get_template("listening.html").render(forms=forms, title=study.stem), encoding="utf-8"
        )
    bad = dict.fromkeys(f"{saying['path']} ({saying['problem']})" for saying in sayings if saying["problem"])
    return (
        f"{output}: {counted(len(forms), 'form')} with {counted(len(sayings), 'saying')}."
        + f" Unplayable: {listed(bad)}." * bool(bad)
    )


def _packed(samples: NDArray[np.float64], rate: int) -> str:
    file = io.BytesIO()
    soundfile.write(file, samples * 0.8 / np.abs(samples).max(), rate, format="MP3")
    return base64.b64encode(file.getvalue()).decode()
