"""Files that come in a zip or from the web."""

import urllib.request
import zipfile
from pathlib import Path, PurePosixPath
from urllib.parse import unquote, urlsplit

from isolect.schema.errors import IsolectError

# Unpacked. The largest published word lists are a few hundred megabytes.
MOST_BYTES = 1_000_000_000
MOST_MEMBERS = 20_000
_TIMEOUT_SECONDS = 60
_CHUNK_BYTES = 1 << 20


def is_url(source: str) -> bool:
    return source.lower().startswith(("http://", "https://"))


def check_size(path: Path, name: str) -> None:
    """Refuse a file that is too large, or that unpacks to too much.

    A zip is read no further than the sizes that it declares, so those can be trusted.
    """
    size, members = path.stat().st_size, 1
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            size, members = sum(member.file_size for member in archive.infolist()), len(archive.infolist())
    if size > MOST_BYTES or members > MOST_MEMBERS:
        raise IsolectError(
            f"{name} is, unpacked, over the limit of {MOST_BYTES // 10**6:,} MB or {MOST_MEMBERS:,} files."
        )


def unpacked(path: Path, name: str, scratch: Path) -> Path:
    """Unpack a zip under `scratch`, and return the folder."""
    try:
        check_size(path, name)
        with zipfile.ZipFile(path) as archive:
            archive.extractall(scratch / "unpacked")
    except (zipfile.BadZipFile, RuntimeError, EOFError) as error:
        raise IsolectError(f"{name} cannot be unpacked: {error}.") from None
    return scratch / "unpacked"


def downloaded(url: str, scratch: Path, name: str | None = None) -> Path:
    """Fetch a URL into `scratch`, under `name` or the URL's own, and return the file."""
    path = scratch / (name or PurePosixPath(unquote(urlsplit(url).path)).name or "download")
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with urllib.request.urlopen(url, timeout=_TIMEOUT_SECONDS) as response, path.open("wb") as file:
            while file.tell() <= MOST_BYTES and (chunk := response.read(_CHUNK_BYTES)):
                file.write(chunk)
            if response.length and file.tell() <= MOST_BYTES:
                raise OSError("the download broke off")
    except (OSError, ValueError) as error:
        raise IsolectError(f"{url} cannot be fetched: {error}.") from None
    check_size(path, url)
    return path
