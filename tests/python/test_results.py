"""Results as frames, as text and as HTML."""

import shutil
import subprocess
from html.parser import HTMLParser
from pathlib import Path

import pandas as pd
import pbdcheck
import pytest

import solvers
from solvers import DISCS, SEAM

OLD = Path(__file__).parents[1] / "fixtures/format-1/results"
SWEEP = """
name: "007"
model: pbd
particles: {list: [{x: -2, y: 0.5}]}
parameters: {field: [-x, -y], exact: [x0*exp(-t), y0*exp(-t)]}
time: {end: 0.25, step: 2^-4}
vary: {parameters.sweep: [lexicographic, jacobi], parameters.radius: [2^-2, 0.5]}
checks: [convergence: {oracle: exact, from: 2^-4, to: 2^-7}, overlap]
skip_unsuited: true
"""


def test_the_frames_are_the_folders_tables():
    Path("sweep.yaml").write_text(SWEEP)
    subprocess.run(["pbdcheck", "verify", "sweep.yaml", "--backend", "reference", "--no-figures"], check=True)
    results = pbdcheck.load("results")
    errors, verdicts = results.errors, results.verdicts
    assert list(errors)[:6] == ["experiment", "backend", "h", "error", "parameters.sweep", "parameters.radius"]
    assert errors.groupby(["parameters.sweep", "parameters.radius"]).size().to_dict() == {
        (sweep, radius): 4 for sweep in ("lexicographic", "jacobi") for radius in (0.25, 0.5)
    }
    assert (errors.error / errors.h).between(0.2, 0.25).all()
    pd.testing.assert_frame_equal(errors, pd.read_csv("results/errors.csv"))
    saved = pd.read_csv("results/verdicts.csv", dtype=str, keep_default_na=False)
    keys = ["parameters.sweep", "parameters.radius"]
    pd.testing.assert_frame_equal(verdicts[list(saved)].drop(columns=keys), saved.drop(columns=keys))
    pd.testing.assert_frame_equal(verdicts[keys], pd.read_csv("results/verdicts.csv")[keys])
    assert "007" in set(verdicts.experiment)
    assert verdicts.query("check == 'convergence'").order.dropna().between(0.95, 1.05).sum() == 4


def test_a_folder_of_the_first_release_opens_and_stays_as_it_is():
    shutil.copytree(OLD, "old")
    before = sorted(Path("old").rglob("*"))
    results = pbdcheck.load("old")
    assert sorted(Path("old").rglob("*")) == before
    assert results.status == 1 and [failure.experiment for failure in results.failures] == ["sinking"]
    assert results.errors["parameters.sweeps"].tolist() == [1] * 4 + [2] * 4
    assert results.errors.error[0] == 0.014111977001319718
    shutil.rmtree("old/drifting-sweeps-2")
    with pytest.warns(UserWarning, match="drifting-sweeps-2"):
        assert len(pbdcheck.load("old").errors) == 4


def test_a_folder_without_a_sound_report_is_bad_input():
    with pytest.raises(pbdcheck.BadInput, match="report.json"):
        pbdcheck.load(".")
    Path("report.json").write_text('{"format": 99}')
    with pytest.raises(pbdcheck.BadInput, match="newer pbdcheck"):
        pbdcheck.load(".")


def test_frames_outlast_the_temporary_folder_and_may_be_empty():
    assert pbdcheck.verify(DISCS, step=solvers.discs, experiments=SEAM).errors.empty
    results = pbdcheck.verify(DISCS, step=solvers.discs, experiments=SEAM | {"checks": ["convergence"]})
    assert results.folder is None and len(results.errors) >= 3 and set(results.errors.backend) == {"external"}


def test_a_failure_says_what_broke_and_how_to_see_it_again():
    seam = SEAM | {"checks": ["translation"]}
    results = pbdcheck.verify(DISCS, step=solvers.blind_discs, experiments=[seam, seam | {"name": "other"}])
    with pytest.raises(AssertionError) as caught:
        results.assert_passed()
    said, first = str(caught.value), results.failures[0]
    assert said.startswith("pbdcheck failed: 0 passed, 2 failed")
    assert first.reason in said and first.replay in said and "1 more like it, in other" in said


def test_without_laws_it_shows_those_that_held_and_not_each_skip():
    lawless = {key: value for key, value in DISCS.items() if key != "laws"}
    results = pbdcheck.verify(lawless, step=solvers.discs)
    assert results.status == 3 and '"laws": ["continuity", ' in repr(results)
    assert "but it held" not in repr(results)


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = set(), ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)

    def handle_data(self, data):
        self.text += data


@pytest.mark.parametrize("step", [solvers.blind_discs, solvers.declining])
def test_the_users_text_stays_text_in_a_notebook(step):
    name = '<img src="x"> &amp; $a$'
    experiments = [SEAM | {"name": name}, SEAM | {"name": name + "2"}]
    page = Page(pbdcheck.verify(DISCS | {"<i>": 1}, step=step, experiments=experiments, out="<u>")._repr_html_())
    assert not page.tags & {"img", "particles", "i", "u"}
    assert name in page.text and "'<i>'" in page.text and "table" in page.tags
