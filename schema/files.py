"""Writing a file so that a failure leaves everything as it was."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from isolect.schema.errors import IsolectError


@contextmanager
def new_file(path: Path, overwrite: bool = True) -> Iterator[Path]:
    """Yield a draft to write, which becomes `path` if the block succeeds."""
    missing = [folder for folder in path.absolute().parents if not folder.exists()]
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".isolect-", dir=path.parent) as folder:
            draft = Path(folder) / path.name
            yield draft
            if not overwrite:
                _claim(path)
            draft.replace(path)
    except OSError as error:
        raise IsolectError(f"{path} cannot be written: {error.strerror or error}.") from None
    finally:
        for made in missing:
            with suppress(OSError):  # A folder that holds something stays.
                made.rmdir()


def _claim(path: Path) -> None:
    """Take a name that no file has. Of two programs that try at once, one fails."""
    try:
        path.touch(exist_ok=False)
    except FileExistsError:
        raise IsolectError(
            f"{path} was created by another program in the meantime. Nothing was changed: try again."
        ) from None
