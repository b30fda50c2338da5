"""The page, the text, JSON and LaTeX."""

import json
import re

import numpy as np
import pandas as pd
import pytest

from course_lib import data, report

HOSTILE = "<img src=x onerror=alert(1)>$\\frac{$"


def hostile_report():
    table = pd.DataFrame({HOSTILE: [HOSTILE, "$x$", "类"] * 4, "_$a$\x1b[2J": [HOSTILE, "类", "$x$", "$x$"] * 3})
    return report.evaluate(table, truth=HOSTILE, prediction=table.columns[1], group=HOSTILE)


@pytest.mark.filterwarnings("error")
def test_names_stay_text_in_the_terminal_the_notebook_and_the_plots():
    result = hostile_report()
    shown = re.sub('<img style="max-width: 100%" alt="[^"]*" src="[^"]*">|data-label="[^"]*"', "", result._repr_html_())
    assert "<img" not in shown
    assert shown.count("$") == shown.count("<span>$</span>") > 0
    assert "\x1b" not in repr(result)
    scores = pd.DataFrame({"y": [0, 1], HOSTILE: [0.2, 0.6], "类": [1, 2]})
    assert "Plots" in report.evaluate(scores, truth="y", score=[HOSTILE, "类"])._repr_html_()


def test_the_page_shows_names_as_text_and_asks_for_nothing(chromium, tmp_path):
    hostile_report().save(tmp_path / "report.html")
    with chromium.new_page() as page:
        requests = []
        page.on("request", lambda request: requests.append(request.url))
        page.goto((tmp_path / "report.html").as_uri())
        assert page.get_by_role("heading", name=f"By {HOSTILE}").is_visible()
        assert page.evaluate("[...document.images].map(image => image.naturalWidth > 300)") == [True, True]
    assert requests == [(tmp_path / "report.html").as_uri()]


def crowded_report():
    """Six long names, large numbers, and two columns of groups."""
    rng, names = np.random.default_rng(0), [f"gradient_boosting_with_lagged_features_{k}" for k in range(6)]
    table = pd.DataFrame({"price": rng.normal(3e5, 9e4, 300), "site": rng.choice(["Saint-Rémy" * 5, "Ely"], 300)})
    table = table.assign(**{name: table.price + rng.normal(0, 3000 + 200 * k, 300) for k, name in enumerate(names)})
    table["band"] = rng.integers(20, size=300)
    return report.evaluate(table, truth="price", prediction=names, task="regression", group=["site", "band"])


def sample_report(**options):
    table = data.read_predictions(
        data.sample_path("predictions.csv"), ["diagnosis", "full_model", "small_model", "nucleus_size"]
    )
    models = ["full_model", "small_model"]
    return report.evaluate(
        table, truth="diagnosis", score=models, positive="malignant", group="nucleus_size", **options
    )


@pytest.mark.parametrize("make", [crowded_report, lambda: sample_report(cost=(9, 1))])
def test_the_page_reads_whole_with_the_conclusion_on_the_first_screen(make, chromium, tmp_path):
    make().save(tmp_path / "report.html")
    for width, height in ((390, 664), (1280, 720)):
        with chromium.new_page(viewport={"width": width, "height": height}) as page:
            page.goto((tmp_path / "report.html").as_uri())
            page.evaluate("document.querySelectorAll('details').forEach(folded => folded.open = true)")
            cut = """[...document.querySelectorAll('main, p, li, div, tbody th, td, figure')].filter(
                x => x.getBoundingClientRect().right > innerWidth || x.scrollWidth > x.clientWidth + 1
            ).map(x => x.textContent)"""
            assert page.evaluate(cut) == []
            box = page.locator(".conclusion").bounding_box()
            assert box["y"] + box["height"] < height


def test_the_page_names_its_file_and_truth_and_only_html_is_written(tmp_path):
    result = sample_report()
    assert re.search(r"From predictions\.csv\. The truth is the column \S+diagnosis", result._repr_html_())
    with pytest.raises(ValueError, match=r"must end in \.html"):
        result.save(tmp_path / "r.pdf")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("scale", [1e-9, 1e-3, 1, 3e3, 1e9])
def test_the_numbers_of_a_row_share_one_format(scale):
    y, errors = np.random.default_rng(0).normal(size=(2, 60)) * scale
    text = repr(report.evaluate(pd.DataFrame({"y": y, "a": y + errors}), truth="y", prediction="a", task="regression"))
    numbers = re.findall(
        r"[\d,]*\d(\.\d+)?(e?)", re.search("^MSE.*", text, re.M)[0].replace("e-", "e ").replace("e+", "e ")
    )
    numbers = numbers[::2] if numbers[0][1] else numbers
    assert len(numbers) == 4
    assert len({(len(decimals), exponent) for decimals, exponent in numbers}) == 1


def test_json_carries_what_the_page_says():
    result = sample_report()
    found = json.loads(result.to_json())
    assert found["conclusion"] == {"best": "full_model", "measure": "roc_auc", "text": result.conclusion.text}
    assert (found["unit"], found["truth"]) == (None, "diagnosis")
    first = found["comparisons"][0]
    assert (first["a"], first["b"], first["measure"]) == ("full_model", "small_model", "roc_auc")
    assert 0 < first["low"] < first["difference"] < first["high"]
    assert found["groups"]["nucleus_size"]["small"]["small_model"]["recall"]["value"] == 2 / 32
    assert found["group_rows"] == {"nucleus_size": {"large": 232, "small": 337}}
    assert found["baseline"]["accuracy"] == 357 / 569
    (gap,) = [x for x in found["gaps"] if (x["model"], x["measure"]) == ("small_model", "recall")]
    assert (gap["value"], gap["shown"], gap["below"]) == (pytest.approx(170 / 180 - 2 / 32), True, "small")
    assert len(found["warnings"]) == len(result.warnings) > 0


def test_latex_holds_the_main_table_and_names_stay_text():
    table = pd.DataFrame({"50%_of {a}&b": [1, 0, 1, 1] * 10, "\\input{x}$^#~": [0, 0, 1, 0] * 10})
    result = report.evaluate(table, value=list(table), latex=True)
    assert result._repr_html_() is None
    header = r"measure & 50\%\_of \{a\}\&b & \textbackslash{}input\{x\}\$\textasciicircum{}\#\textasciitilde{} \\"
    assert {header, r"mean & 0.750 & 0.250 \\", r"\begin{tabular}{lcc}"} <= set(repr(result).splitlines())
