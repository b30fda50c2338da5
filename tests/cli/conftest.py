import sys

import pytest

from course_lib import cli
from course_lib.teaching import lab


@pytest.fixture
def served(monkeypatch):
    """The command lines with which JupyterLab would have been started."""
    calls = []
    monkeypatch.setattr(lab, "serve", lambda folder, options: calls.append(lab.lab_arguments(folder, options)))
    return calls


@pytest.fixture
def course(monkeypatch, capsys, tmp_path, served):
    """Run the command in an empty folder, and return its exit status and all that it printed."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("JUPYTER_SERVER_ROOT", raising=False)

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["course", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            cli.main()
        return stop.value.code, "".join(capsys.readouterr())

    return run
