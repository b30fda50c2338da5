"""`course report` on a million rows, from the CSV file to the page. Run: python benchmarks/report.py"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

LIMIT_SECONDS, LIMIT_MB, ROWS = 60, 1000, 1_000_000
CASES = {
    "One model": ["--score", "a", "--unit", "none"],
    "Two models, five groups": ["--score", "a", "--score", "b", "--group", "site", "--unit", "none"],
    "Two models, 10,000 units": ["--score", "a", "--score", "b", "--unit", "patient"],
    "The same, with the unit left to be found": ["--score", "a", "--score", "b"],
}


def write_scores(path: Path) -> None:
    import numpy as np
    import pandas as pd

    rng = np.random.default_rng(0)
    patient = rng.integers(10_000, size=ROWS)
    evidence = rng.normal(-1.5, 1, 10_000)[patient] + rng.normal(size=ROWS)
    a, b = (1 / (1 + np.exp(-x)) for x in (evidence, evidence + rng.normal(size=ROWS)))
    truth = np.where(rng.random(ROWS) < a, "sick", "healthy")
    others = {"site": rng.integers(5, size=ROWS), "patient": np.strings.add("P", patient.astype(str))}
    others["seen"] = pd.date_range("2020-01-01", periods=ROWS, freq="min")
    pd.DataFrame({"truth": truth, "a": a, "b": b, **others}).to_csv(path, index_label="row")


def seconds_and_megabytes(command: list[str | Path], folder: str) -> tuple[float, float]:
    start = time.perf_counter()
    child = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    assert status == 0, command
    return time.perf_counter() - start, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024)


def main() -> int:
    print("| A million scores | Seconds | Peak memory, MB |\n|:--|--:|--:|")
    missed = False
    with tempfile.TemporaryDirectory() as folder:
        # In a process of its own, since a child's peak memory starts at its parent's.
        subprocess.run([sys.executable, __file__, Path(folder) / "scores.csv"], check=True)
        report = [Path(sys.executable).with_name("course"), "report", "scores.csv", "--truth=truth", "--positive=sick"]
        for name, options in CASES.items():
            seconds, megabytes = seconds_and_megabytes([*report, *options], folder)
            missed |= seconds > LIMIT_SECONDS or megabytes > LIMIT_MB
            print(f"| {name} | {seconds:.1f} | {megabytes:.0f} |", flush=True)
    return int(missed)


if __name__ == "__main__":
    sys.exit(write_scores(Path(sys.argv[1])) if sys.argv[1:] else main())
