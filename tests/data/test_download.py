"""Downloads, from a server on this machine."""

import errno
import os
import sys
import tempfile
from pathlib import Path

import pooch
import pytest

from course_lib import cli
from course_lib.data import DataUnavailableError, download

BODY = bytes(range(256)) * 40


@pytest.fixture(autouse=True)
def toy(publish):
    publish("toy", {"inner/toy.bin": BODY})


@pytest.fixture
def course_fetch(monkeypatch, capsys):
    def run():
        monkeypatch.setattr(sys, "argv", ["course", "fetch"])
        with pytest.raises(SystemExit) as stop:
            cli.main()
        return stop.value.code, *capsys.readouterr()

    return run


def put(folder, body):
    path = folder / "inner" / "toy.bin"
    path.parent.mkdir(parents=True)
    path.write_bytes(body)
    return path


def forbid_writing(monkeypatch, error):
    """Permission bits would not stop root, so the first step of a download is made to fail instead."""

    def refuse(*arguments, **options):
        raise OSError(error, os.strerror(error))

    monkeypatch.setattr(tempfile, "NamedTemporaryFile", refuse)


def failure(server, folder):
    """The message of a failed download, which always says what to get, from where, and where to put it."""
    with pytest.raises(DataUnavailableError) as caught:
        download.fetch("toy")
    message = str(caught.value)
    assert message.startswith("inner/toy.bin ") and "\n" not in message
    assert f"{server.url}/inner/toy.bin " in message and str(folder / "inner") in message
    return message


def test_a_file_is_downloaded_once_with_a_bar_and_then_found_in_silence(server, folder, capsys):
    (path,) = download.fetch("toy")
    assert path == folder / "inner" / "toy.bin" and path.read_bytes() == BODY
    assert path.stat().st_mode & 0o444 == 0o444
    assert "inner/toy.bin:   0%" in capsys.readouterr().err
    assert download.fetch("toy") == [path]
    assert server.requests == ["/inner/toy.bin"] and capsys.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("cut", "broke off|incomplete"),  # which of the two depends on the version of urllib3
        ("cut, of unstated length", "incomplete"),
        ("corrupt", "a different file"),
        ("404", "status 404"),
    ],
)
def test_a_failed_download_leaves_nothing_and_can_be_tried_again(server, folder, fault, cause):
    server.fault = fault
    message = failure(server, folder)
    assert any(words in message for words in cause.split("|"))
    assert list((folder / "inner").iterdir()) == []
    server.fault = None
    assert download.fetch("toy")[0].read_bytes() == BODY


def test_a_notebook_shows_the_advice_alone(server, folder):
    server.fault = "404"
    with pytest.raises(DataUnavailableError) as caught:
        download.fetch("toy")
    assert caught.value._render_traceback_() == [failure(server, folder)]


def test_a_silent_server_is_given_up(server, folder, monkeypatch):
    monkeypatch.setattr(download, "TIMEOUT", 0.05)
    server.fault = "silent"
    assert "no connection" in failure(server, folder)


def test_a_refused_connection(server, folder):
    server.shutdown()
    server.server_close()
    assert "no connection" in failure(server, folder)


@pytest.mark.parametrize("damaged", [b"", BODY[:100], BODY[::-1]], ids=["empty", "cut", "same size"])
def test_a_damaged_file_in_the_folder_is_replaced_or_refused(server, folder, damaged):
    put(folder, damaged)
    server.fault = "404"
    assert "is damaged" in failure(server, folder)
    server.fault = None
    assert download.fetch("toy")[0].read_bytes() == BODY


def test_a_read_only_folder_with_the_right_files_is_only_read(server, folder, monkeypatch):
    path = put(folder, BODY)
    places = [path, path.parent, folder]
    for place in places:
        place.chmod(0o555)
    before = [place.stat().st_ctime_ns for place in places]
    forbid_writing(monkeypatch, errno.EROFS)
    assert download.fetch("toy") == [path]
    assert [place.stat().st_ctime_ns for place in places] == before and server.requests == []


@pytest.mark.parametrize("error", [errno.EACCES, errno.EROFS, errno.ENOSPC])
def test_a_folder_that_cannot_take_the_file_is_named_as_the_cause(server, folder, monkeypatch, error):
    (folder / "inner").mkdir(parents=True)
    forbid_writing(monkeypatch, error)
    assert f"cannot be written to ({os.strerror(error)})" in failure(server, folder)
    assert server.requests == []


def test_a_folder_that_is_a_file(server, folder):
    folder.write_bytes(b"")
    assert "cannot be written to" in failure(server, folder)


def test_where_the_folder_is(monkeypatch):
    for named, expected in [
        ("", pooch.os_cache("metrics-course")),
        ("~/sets", Path.home() / "sets"),
        ("sets", Path.cwd() / "sets"),
    ]:
        monkeypatch.setenv("COURSE_LIB_DATA", named)
        assert download.data_folder() == expected


def test_the_command_fetches_and_credits_every_set(publish, folder, course_fetch):
    publish("other", {"a.txt": b"first", "b.txt": b"second"})
    status, printed, _ = course_fetch()
    assert status == 0 and str(folder) in printed
    for name in ("toy", "other"):
        assert f"Credit: makers of {name}\n  Terms: terms of {name}" in printed
    assert (folder / "b.txt").read_bytes() == b"second"
    assert course_fetch() == (0, printed, "")


def test_the_command_without_a_network(server, folder, course_fetch):
    server.shutdown()
    server.server_close()
    status, printed, errors = course_fetch()
    assert (status, printed) == (2, "")
    assert errors.split("\r")[-1] == f"course: {failure(server, folder)}\n"
    assert errors.count("\n") == 1
