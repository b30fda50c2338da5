"""Tell a notebook that someone has written in from one that is as the course gave it."""

import hashlib
import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

RECORD = ".course-versions.json"
# The first release kept no record in the folders that it made. This is the one that it would have kept.
_FIRST_RELEASE = Path(__file__).with_name("first_release.json")

# What Jupyter stores when a notebook is only opened, folded or run.
_NOTEBOOK_STATE = {"kernelspec", "language_info", "widgets"}
_CELL_STATE = {"collapsed", "execution", "jp-MarkdownHeadingCollapsed", "jupyter", "scrolled", "trusted"}
_CELL_DEFAULTS = [("editable", True), ("raw_mimetype", ""), ("slideshow", {"slide_type": ""}), ("tags", [])]


@dataclass(frozen=True)
class Received:
    """What a student's folder has had of one notebook."""

    file: str  # the digest of the last version, outputs included
    texts: list[str]  # the text digest of each version, the last one last


def file_digest(content: bytes) -> str:
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()[:20]  # Git may change the line ends.


def text_digest(path: Path) -> str | None:
    """A digest of all that a person can have put into a notebook. None if the file cannot be read as one."""
    try:
        notebook = json.loads(path.read_bytes())
        cells = [_written_in(cell) for cell in notebook["cells"]]
        metadata = {key: value for key, value in notebook["metadata"].items() if key not in _NOTEBOOK_STATE}
    except (OSError, ValueError, KeyError, TypeError, AttributeError):
        return None
    return file_digest(json.dumps([metadata, list(filter(None, cells))], sort_keys=True).encode())


def _written_in(cell: dict[str, Any]) -> list[Any]:
    """Nothing for an empty cell, which Shift+Enter adds at the end of a notebook."""
    metadata = dict(
        item for item in cell["metadata"].items() if item[0] not in _CELL_STATE and item not in _CELL_DEFAULTS
    )
    written = ["".join(cell["source"]), metadata, cell.get("attachments") or {}]
    return [cell["cell_type"], *written] if any(written) else []


def read_record(folder: Path) -> dict[str, Received]:
    """By each notebook's path within the folder. A damaged record counts as none."""
    try:
        return _read(folder / RECORD)
    except (OSError, ValueError, KeyError, TypeError, AttributeError):
        return _read(_FIRST_RELEASE)


def _read(path: Path) -> dict[str, Received]:
    entries = json.loads(path.read_bytes())
    return {name: Received(entry["file"], list(entry["texts"])) for name, entry in entries.items()}


def record_bytes(record: dict[str, Received]) -> bytes:
    lines = (f"{json.dumps(name)}: {json.dumps(asdict(received))}" for name, received in sorted(record.items()))
    return ("{\n" + ",\n".join(lines) + "\n}\n").encode()
