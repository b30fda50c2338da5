"""Advice names an option as its reader would type it: `positive="ill"` in Python, `--positive ill` in a terminal."""

import shlex
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar

_in_terminal = ContextVar("options are a command's flags", default=False)


@contextmanager
def options_as_flags() -> Iterator[None]:
    token = _in_terminal.set(True)
    try:
        yield
    finally:
        _in_terminal.reset(token)


def option(name: str, value: str | float | None = None) -> str:
    """
    >>> option("task", "regression"), option("positive")
    ("task='regression'", 'positive=')
    """
    if not _in_terminal.get():
        return f"{name}={'' if value is None else repr(value)}"
    flag = f"--{name.replace('_', '-')}"
    return flag if value is None or value is True else f"{flag} {shlex.quote(str(value))}"


def require_choice(name: str, value: str | None, choices: Sequence[str]) -> None:
    if value is not None and value not in choices:
        given = " or ".join(option(name, choice) for choice in choices)
        raise ValueError(f"{option(name).rstrip('=')} is {value!r}. Give {given}, or leave it out.")
