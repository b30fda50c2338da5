"""A class on a real JupyterHub: who is refused, and the memory that a student needs. Linux only.

Run: python benchmarks/class_server.py [--students 10] [--chapter 03|news_topics]

The hub uses hub/jupyterhub_config.py, on free loopback ports. No account is made: random passwords stand in for PAM,
and every server runs as you, in a temporary home.
"""

import argparse
import contextlib
import json
import os
import re
import secrets
import shutil
import socket
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import psutil
import requests
import websocket
from jupyter_client.session import Session
from jupyterhub.auth import Authenticator
from jupyterhub.spawner import SimpleLocalProcessSpawner
from traitlets.config import Config

from course_lib.data.download import data_folder

HERE = Path(__file__).resolve().parent
CHECKOUT = HERE.parent
UNLISTED = "unlisted"  # has a password, but is not on the class list
PATIENCE_SECONDS = 600
MIB = 2**20
TRIAL_CONFIG = """
import sys
load_subconfig("jupyterhub_config.py", path={hub!r})
sys.path.insert(0, {benchmarks!r})
from class_server import override_for_trial
override_for_trial(get_config(), {ports!r})
"""


class TrialAuthenticator(Authenticator):
    """Knows the passwords that were drawn for this run. The class list is left to the real configuration."""

    async def authenticate(self, handler: Any, data: dict[str, str]) -> str | None:
        password = json.loads(os.environ["TRIAL_PASSWORDS"]).get(data["username"])
        if password and secrets.compare_digest(password.encode(), data["password"].encode()):
            return data["username"]
        return None


def override_for_trial(config: Config, ports: list[int]) -> None:
    """All that differs from a real class. Runs inside the hub."""
    config.JupyterHub.authenticator_class = TrialAuthenticator
    config.JupyterHub.spawner_class = SimpleLocalProcessSpawner
    config.SimpleLocalProcessSpawner.home_dir_template = str(Path.cwd() / "home" / "{username}")
    config.Spawner.environment["TMPDIR"] = str(Path.cwd())
    quiet = ["--LabApp.news_url=None", "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
    config.Spawner.args = ["--allow-root", *quiet]  # Containers run as root.
    addresses = [f"http://127.0.0.1:{port}" for port in ports]
    config.JupyterHub.bind_url, config.JupyterHub.hub_bind_url, config.ConfigurableHTTPProxy.api_url = addresses


@dataclass
class Hub:
    address: str
    folder: Path
    passwords: dict[str, str]
    environment: dict[str, str]
    process: psutil.Process = field(init=False)
    started: list[psutil.Process] = field(default_factory=list)  # also what an earlier run of the hub left running

    def start(self) -> None:
        with (self.folder / "hub.log").open("a") as log:
            earlier = log.tell()
            command = [sys.executable, "-m", "jupyterhub", "-f", "trial.py"]
            self.process = psutil.Popen(command, cwd=self.folder, env=self.environment, stdout=log, stderr=log)
        # Not /hub/health, which an earlier proxy can answer just before it is replaced.
        wait_until(lambda: b"JupyterHub is now running" in (self.folder / "hub.log").read_bytes()[earlier:], self)

    def crash(self) -> None:
        """End the hub alone. Its proxy and the students' servers go on."""
        self.started += self.process.children(recursive=True)
        self.process.kill()
        self.process.wait()

    def stop(self) -> None:
        if self.process.is_running():
            self.started += [self.process, *self.process.children(recursive=True)]
            self.process.terminate()  # The hub stops its proxy and the servers.
            psutil.wait_procs([self.process], timeout=60)
        for process in self.started:
            with contextlib.suppress(psutil.NoSuchProcess):
                process.kill()

    def server_of(self, name: str) -> psutil.Process:
        (server,) = [child for child in self.process.children() if child.environ().get("JUPYTERHUB_USER") == name]
        return server


class Browser:
    """One person's cookies, and the requests that JupyterLab would send through the hub's proxy."""

    def __init__(self, hub: Hub, name: str = "") -> None:
        self.hub, self.name = hub, name
        self.session = requests.Session()
        self.session.trust_env = False  # no web proxy between us and loopback

    def request(self, method: str, path: str, **options: Any) -> requests.Response:
        return self.session.request(method, self.hub.address + path, timeout=PATIENCE_SECONDS, **options)

    def log_in(self, password: str) -> bool:
        self.request("GET", "/hub/login")
        form = {"username": self.name, "password": password, "_xsrf": self.session.cookies["_xsrf"]}
        return not is_refusal(self.request("POST", "/hub/login", data=form, allow_redirects=False))

    def open_lab(self) -> str:
        """Start the server, and return the path of the page that it opens on."""
        self.request("GET", "/hub/spawn").raise_for_status()
        wait_until(lambda: "/hub/" not in self.request("GET", f"/hub/spawn-pending/{self.name}").url, self.hub)
        page = self.request("GET", f"/user/{self.name}/")
        page.raise_for_status()
        (token,) = re.findall(r'"token": "(\w+)"', page.text)
        self.session.headers["Authorization"] = f"token {token}"
        return urlsplit(page.url).path

    def api(self, method: str, path: str, /, **body: Any) -> Any:
        response = self.request(method, f"/user/{self.name}/api/{path}", json=body or None)
        response.raise_for_status()
        return response.json()

    def connect(self, path: str) -> websocket.WebSocket:
        return websocket.create_connection(
            f"{self.hub.address.replace('http', 'ws')}/user/{self.name}/{path}",
            header={"Authorization": self.session.headers["Authorization"]},
            http_no_proxy=["127.0.0.1"],
            timeout=PATIENCE_SECONDS,
        )

    def run_notebook(self, path: str) -> int:
        """Run every code cell, and leave the kernel alive. Returns the kernel's own count of the cells it ran."""
        cells = self.api("GET", f"contents/{path}")["content"]["cells"]
        kernel = self.api("POST", "sessions", path=path, type="notebook", kernel={"name": "python3"})["kernel"]["id"]
        with contextlib.closing(self.connect(f"api/kernels/{kernel}/channels")) as channels:
            return max(execute(channels, cell["source"]) for cell in cells if cell["cell_type"] == "code")


def execute(channels: websocket.WebSocket, code: str) -> int:
    request = Session().msg("execute_request", {"code": code, "silent": False, "allow_stdin": False})
    channels.send(json.dumps(request | {"channel": "shell"}, default=str))
    while True:
        frame = channels.recv()
        if isinstance(frame, bytes):  # a widget's picture
            continue
        message = json.loads(frame)
        content = message["content"]
        if content.get("execution_state") in ("restarting", "dead"):
            raise RuntimeError(f"The kernel died in this cell:\n{code}")
        if message["msg_type"] == "execute_reply" and message["parent_header"]["msg_id"] == request["msg_id"]:
            if content["status"] != "ok":
                raise RuntimeError(f"{content.get('ename')}: {content.get('evalue')}, in this cell:\n{code}")
            return content["execution_count"]


def is_refusal(response: requests.Response) -> bool:
    """Forbidden, or sent to the login page. Any other failure is an error, and does not count as a refusal."""
    if response.status_code == 403:
        return True
    response.raise_for_status()
    return bool(response.history) and urlsplit(response.url).path == "/hub/login"


def wait_until(is_ready: Callable[[], bool], hub: Hub) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while hub.process.status() != psutil.STATUS_ZOMBIE and time.monotonic() < deadline:
        with contextlib.suppress(requests.ConnectionError):
            if is_ready():
                return
        time.sleep(0.2)
    raise RuntimeError("The hub stopped, or was not ready in time.")


def free_ports(count: int) -> list[int]:
    with contextlib.ExitStack() as stack:
        return [stack.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1] for _ in range(count)]


def path_with_proxy() -> str:
    path = os.environ["PATH"]
    if node_modules := os.environ.get("COURSE_LIB_NODE_MODULES"):
        path = f"{Path(node_modules, '.bin').absolute()}{os.pathsep}{path}"
    if not shutil.which("configurable-http-proxy", path=path):
        sys.exit("JupyterHub's proxy is missing. Run: npm install -g configurable-http-proxy")
    return path


@contextlib.contextmanager
def running_hub(names: list[str]) -> Iterator[Hub]:
    passwords = {name: secrets.token_urlsafe() for name in [*names, UNLISTED]}
    environment = {
        "PATH": path_with_proxy(),
        "COURSE_LIB_DATA": str(data_folder()),
        "TRIAL_PASSWORDS": json.dumps(passwords),
    }
    with tempfile.TemporaryDirectory(prefix="class-") as temporary:
        folder, ports = Path(temporary), free_ports(3)
        (folder / "students.txt").write_text("\n".join(names))
        config = TRIAL_CONFIG.format(hub=str(CHECKOUT / "hub"), benchmarks=str(HERE), ports=ports)
        (folder / "trial.py").write_text(config, encoding="utf-8")
        hub = Hub(f"http://127.0.0.1:{ports[0]}", folder, passwords, environment)
        try:
            hub.start()
            yield hub
        except Exception as error:
            error.add_note(f"The hub's log ends:\n{(folder / 'hub.log').read_text(errors='replace')[-5000:]}")
            raise
        finally:
            hub.stop()


@dataclass
class Student:
    browser: Browser
    first_page: str
    cells_run: int


def hold_class(hub: Hub, names: list[str], chapter: str) -> list[Student]:
    """All log in at once, wait for each other, and run the chapter at once."""

    def arrive(browser: Browser) -> str:
        if not browser.log_in(hub.passwords[browser.name]):
            raise RuntimeError(f"{browser.name} could not log in.")
        return browser.open_lab()

    browsers = [Browser(hub, name) for name in names]
    with ThreadPoolExecutor(len(names)) as pool:
        first_pages = list(pool.map(arrive, browsers))
        cells_run = list(pool.map(lambda browser: browser.run_notebook(chapter), browsers))
    return list(map(Student, browsers, first_pages, cells_run))


def refusals(hub: Hub, owner: Browser, classmate: Browser, notebook: str) -> dict[str, tuple[bool, bool]]:
    """For each attempt: whether it should be refused, and whether it was."""
    password = hub.passwords[owner.name]
    found = {
        "Log in with the right password": (False, not Browser(hub, owner.name).log_in(password)),
        "Log in with a wrong password": (True, not Browser(hub, owner.name).log_in(hub.passwords[classmate.name])),
        "Log in without being on the class list": (True, not Browser(hub, UNLISTED).log_in(hub.passwords[UNLISTED])),
    }
    askers = {"its owner": owner, "a visitor who has not logged in": Browser(hub), "another student": classmate}
    cookies_only = {"Authorization": None}  # as when an address is typed
    ways = [("Open a notebook", "lab/tree", cookies_only), ("Read it through the API", "api/contents", {})]
    for action, path, headers in ways:
        for who, browser in askers.items():
            response = browser.request("GET", f"/user/{owner.name}/{path}/{notebook}", headers=headers)
            found[f"{action}, as {who}"] = (browser is not owner, is_refusal(response))
    return found


def memory(processes: list[psutil.Process]) -> tuple[float, float, float]:
    """PSS, RSS and peak RSS in MiB, each summed over the processes."""
    now = [process.memory_full_info() for process in processes]
    statuses = "".join(Path(f"/proc/{process.pid}/status").read_text() for process in processes)
    peak = 1024 * sum(map(int, re.findall(r"VmHWM:\s+(\d+) kB", statuses)))
    return sum(each.pss for each in now) / MIB, sum(each.rss for each in now) / MIB, peak / MIB


def memory_table(hub: Hub, names: list[str]) -> dict[str, tuple[float, ...]]:
    servers = [hub.server_of(name) for name in names]
    groups = {
        "A student's server": [[server] for server in servers],
        "A student's kernel": [server.children(recursive=True) for server in servers],
        "A student in all": [[server, *server.children(recursive=True)] for server in servers],
        "The hub and its proxy": [[hub.process, *(child for child in hub.process.children() if child not in servers)]],
    }
    return {
        label: tuple(map(statistics.mean, zip(*map(memory, group), strict=True))) for label, group in groups.items()
    }


def main() -> int:
    chapters = {path.name[:2]: f"notebooks/{path.name}" for path in sorted(CHECKOUT.glob("notebooks/*.ipynb"))}
    chapters |= {path.stem: path.relative_to(CHECKOUT).as_posix() for path in CHECKOUT.glob("notebooks/case*/*.ipynb")}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--students", type=int, default=10)
    parser.add_argument("--chapter", choices=chapters, default="03")
    arguments = parser.parse_args()
    if arguments.students < 2:
        parser.error("it takes two students to see that one is refused by the other's server")
    names, chapter = [f"student{number + 1}" for number in range(arguments.students)], chapters[arguments.chapter]
    with running_hub(names) as hub:
        students = hold_class(hub, names, chapter)
        table = memory_table(hub, names)
        attempts = refusals(hub, students[0].browser, students[1].browser, chapter)
    for student in students:
        print(f"{student.browser.name} arrived at {student.first_page} and ran {student.cells_run} cells of {chapter}")
    print("\n| Attempt | Outcome |\n|:--|:--|")
    for attempt, (expected, refused) in attempts.items():
        print(f"| {attempt} | {'refused' if refused else 'let in'}{'' if refused == expected else ', WRONGLY'} |")
    print("\n| Memory, MiB | PSS | RSS | Peak RSS |\n|:--|--:|--:|--:|")
    for label, sizes in table.items():
        print(f"| {label} | {' | '.join(f'{size:.0f}' for size in sizes)} |")
    return int(any(expected != refused for expected, refused in attempts.values()))


if __name__ == "__main__":
    sys.exit(main())
