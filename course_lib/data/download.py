"""Keeps the public data sets' files in one folder, and downloads those that it lacks."""

import hashlib
import logging
import os
from pathlib import Path

from course_lib.data.registry import File, data_set

TIMEOUT = 30.0  # seconds of silence from the server


class DataUnavailableError(OSError):
    """A file is not in the data folder, or is damaged, and could not be downloaded."""

    def _render_traceback_(self) -> list[str]:
        """What a notebook shows in place of the traceback."""
        return [str(self)]


def data_folder() -> Path:
    """The folder that COURSE_LIB_DATA names, or else the course's folder in the user's cache."""
    if named := os.environ.get("COURSE_LIB_DATA"):
        return Path(named).expanduser().absolute()

    import pooch

    return Path(pooch.os_cache("metrics-course"))


def missing_files(name: str) -> list[File]:
    """The files of a data set that are absent from the folder, or damaged."""
    return [file for file in data_set(name).files if not _is_intact(file)]


def fetch(name: str) -> list[Path]:
    """The paths of a data set's files, each checked against its hash. Only a download writes or prints anything."""
    for file in missing_files(name):
        _download(file)
    return [data_folder() / file.name for file in data_set(name).files]


def _is_intact(file: File) -> bool:
    path = data_folder() / file.name
    return path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() == file.sha256


def _download(file: File) -> None:
    """Pooch writes to a temporary file, and gives it the real name only if its hash is right."""
    import pooch
    from tqdm.auto import tqdm

    path = data_folder() / file.name
    logger = pooch.get_logger()
    level = logger.level
    logger.setLevel(logging.WARNING)  # the bar says as much
    try:
        # With a delay, a notebook shows no bar until something arrives.
        look = {"unit": "B", "unit_scale": True, "leave": False, "position": 0, "delay": 1e-9}
        with tqdm(desc=file.name, total=file.size, **look) as bar:
            # In a compressed transfer the bar would run past its end.
            get = pooch.HTTPDownloader(progressbar=bar, timeout=TIMEOUT, headers={"Accept-Encoding": "identity"})
            pooch.retrieve(file.url, f"sha256:{file.sha256}", fname=path.name, path=path.parent, downloader=get)
    except (OSError, ValueError) as error:
        state = "is damaged, and could not be downloaded again" if path.is_file() else "could not be downloaded"
        raise DataUnavailableError(
            f"{file.name} {state}: {_cause(error)}. Get it from {file.url} and put it in the folder {path.parent}, "
            "or set COURSE_LIB_DATA to name another data folder."
        ) from None
    finally:
        logger.setLevel(level)
    path.chmod(0o644)  # temporary files are private, but a class may share the folder


def _cause(error: OSError | ValueError) -> str:
    if not isinstance(error, OSError):
        return "what arrived was incomplete or a different file"
    if (response := getattr(error, "response", None)) is not None:
        return f"the server answered with status {response.status_code}"
    # Pooch's network errors are OSErrors too, but have no error number.
    if isinstance(error, PermissionError) or error.errno:
        return f"the folder cannot be written to ({error.strerror or 'Permission denied'})"
    return "there is no connection to the server, or it broke off"
