"""The data and modules that go with a notebook: those beside it that it names. Its folder may hold anything else."""

import contextlib
import re
from collections.abc import Mapping
from pathlib import Path, PurePosixPath

from nbformat import NotebookNode

from course_lib.teaching.errors import CourseError
from course_lib.teaching.grading.archives import MAX_WORK_BYTES, files_below


def files_beside(path: Path, notebook: NotebookNode) -> dict[str, bytes]:
    """What a module names comes with it, and so does all of a folder but its notebooks."""
    found: dict[str, bytes] = {}
    unnamed = [entry for entry in sorted(path.parent.iterdir()) if not entry.name.startswith((".", "__"))]
    text, size = text_of(notebook), 0
    while named := [entry for entry in unnamed if is_named(entry.name + "/" * entry.is_dir(), text)]:
        unnamed, text = [entry for entry in unnamed if entry not in named], ""
        for name, file in (pair for entry in named for pair in files_below(entry).items()):
            if name.lower().endswith(".ipynb"):
                continue
            if (size := size + file.size) > MAX_WORK_BYTES:
                raise CourseError(f"With {name}, the files that {path.name} names pass {MAX_WORK_BYTES // 10**6} MB.")
            found[name] = file.read()
            text += _code_in({name: found[name]})
    return found


def handed_out(files: Mapping[str, bytes], source: NotebookNode, handout: NotebookNode) -> dict[str, bytes]:
    """Without the files that only answers and hidden tests name."""
    public, secret, found = text_of(handout), text_of(source), dict[str, bytes]()
    while named := {
        name: content
        for name, content in files.items()
        if name not in found
        and is_named(_top_of(name), public)
        and (is_named(base := PurePosixPath(name).name, public) or not is_named(base, secret))
    }:
        found |= named
        public += _code_in(named)
    return found


def text_of(notebook: NotebookNode) -> str:
    return "\n".join(cell.source for cell in notebook.cells)


def is_named(name: str, text: str) -> bool:
    """A folder's name ends in a slash. A word such as "data" in a sentence names neither a folder nor a file."""
    bare = re.escape(name.rstrip("/"))
    if name.endswith("/") or "." not in name:
        spelled = rf"""(?<![\w.-]){bare}/|["'`](\./)?{bare}["'`]"""
    else:
        spelled = rf"(?<![\w.-]){bare}(?![\w-]|\.\w)"
    module = re.escape(name.rstrip("/").removesuffix(".py"))
    imported = rf"|^[ \t]*(from|import([ \t]+[\w. ]+,)*)[ \t]+{module}\b" if name.endswith(("/", ".py")) else ""
    return bool(re.search(spelled + imported, text, re.MULTILINE))


def write_files(folder: Path, files: Mapping[str, bytes]) -> None:
    for name, content in files.items():
        with contextlib.suppress(FileExistsError, NotADirectoryError, IsADirectoryError):  # a name used twice
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)


def _top_of(name: str) -> str:
    return "".join(name.partition("/")[:2])


def _code_in(files: Mapping[str, bytes]) -> str:
    return "".join(f"\n{content.decode(errors='replace')}" for name, content in files.items() if name.endswith(".py"))
