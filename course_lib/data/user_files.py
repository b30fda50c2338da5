"""What the readers of users' files share: a size limit, a text's lines, and one kind of error."""

import gzip
import io
import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from course_lib.data.options import option

MAX_BYTES = 200_000_000


class FileFormatError(ValueError):
    """A file cannot be read as it is. The message names the place and the cause."""


def checked_path(path: str | os.PathLike[str]) -> Path:
    file = Path(path)
    if (size := file.stat().st_size) > MAX_BYTES:
        limit = f"the limit is {MAX_BYTES / 1e6:.0f} MB"
        raise FileFormatError(f"{file} has {size / 1e6:,.0f} MB, and {limit}. Keep only the rows and columns needed.")
    return file


@contextmanager
def lines_of(path: str | os.PathLike[str], encoding: str) -> Iterator[Iterator[str]]:
    """The lines of a text file, which may end in .gz. A wrong encoding gets advice: it is never guessed."""
    file = checked_path(path)
    try:
        "a".encode(encoding)
    except LookupError:
        known = "Name a known one, such as utf-8, cp1252 or utf-16."
        raise FileFormatError(f"{option('encoding').rstrip('=')} is {encoding!r}. {known}") from None
    try:
        with _unpacked(file) if file.suffix.lower() == ".gz" else file.open("rb") as stream:
            yield _without_nulls(io.TextIOWrapper(stream, encoding, newline=""))
    except UnicodeError:
        raise FileFormatError(
            f"{path} is not {encoding} text. Save it as UTF-8, or name its encoding: {option('encoding', 'cp1252')} "
            f"for Excel's CSV on Western Windows, {option('encoding', 'utf-16')} for its Unicode text."
        ) from None


def _unpacked(file: Path) -> io.BytesIO:
    try:
        with gzip.open(file) as packed:
            content = packed.read(MAX_BYTES + 1)
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise FileFormatError(f"{file} is no gzip file, or is damaged. Pack or download it anew.") from None
    if len(content) > MAX_BYTES:
        raise FileFormatError(f"{file} is above the limit of {MAX_BYTES / 1e6:.0f} MB when it is unpacked.")
    return io.BytesIO(content)


def _without_nulls(lines: Iterator[str]) -> Iterator[str]:
    for line in lines:
        if "\0" in line:
            raise UnicodeError
        yield line
