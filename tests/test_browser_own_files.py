"""The reader's own map, shop and pictures, with the clicks and the lines that the lessons print."""

import json
import re

import nbformat
import numpy as np
import pandas as pd
import pytest
from lab import (
    CHROMIUM,
    command,
    current,
    go_to,
    jupyter_lab,
    paste_and_run,
    run_cell,
    upload,
    when_ready,
)
from PIL import Image
from playwright.sync_api import expect

from tcnn_lib import jobshop, sudoku

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="the browser test needs Chromium on the PATH")


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    home = tmp_path_factory.mktemp("lab")
    with jupyter_lab(home) as page:
        when_ready(page, "00_start_here.ipynb")
        yield page, home / "my-lessons"


def opened(page, lesson):
    command(page, "docmanager:open", path=lesson)
    when_ready(page, lesson)
    run_cell(page, "SEED = 0")


def printed_lines(path):
    """The code in the prose below the box."""
    cells = nbformat.read(path, 4).cells
    below = next(n for n, cell in enumerate(cells) if "ProblemBox(" in cell.source) + 1
    return re.findall(r"```python\n(.*?)\n```", cells[below].source, re.S)


def downloaded(page, box, link):
    with page.expect_download() as download:
        box.get_by_text(link).click()
    return download.value.path()


def test_forty_towns_are_read_another_way_solved_saved_and_still_there_tomorrow(lab, saved):
    page, folder = lab
    (folder / "towns.csv").write_text("somebody else's file")
    turns = np.random.default_rng(0).permutation(40) * np.pi / 20
    rows = [f"Town {n},{10 * np.cos(turn):.6f},{10 * np.sin(turn):.6f}" for n, turn in enumerate(turns)]
    opened(page, "00_start_here.ipynb")
    box = run_cell(page, "def solve_mine")
    upload(page, box, saved("\n".join(["Plaats,Oost,Noord", *rows]), "towns.csv"))
    expect(box.get_by_text("no heading says")).to_contain_text("2 'Oost', 3 'Noord'")
    for role, column in [("x", "2: Oost"), ("y", "3: Noord")]:
        box.get_by_label(role, exact=True).select_option(label=column)
    box.get_by_role("button", name="Read again").click()
    expect(box.get_by_text("Tour of length")).to_contain_text("x from 'Oost'")
    assert (folder / "towns.csv").read_text("utf-8") == "somebody else's file"
    assert "Town 39" in (folder / "towns (2).csv").read_text("utf-8")

    route = pd.read_csv(downloaded(page, box, "Download the answer"))
    assert sorted(route["name"]) == sorted(f"Town {n}" for n in range(40))
    assert Image.open(downloaded(page, box, "Download the picture")).size == (1000, 500)
    save, prove = printed_lines(folder / "00_start_here.ipynb")
    paste_and_run(page, save)
    assert pd.read_csv(folder / "route.csv").equals(route)
    # The shortest tour of a regular polygon is its edge.
    expect(paste_and_run(page, prove)).to_contain_text(
        f"shortest: Tour of length {800 * np.sin(np.pi / 40):.3f}"
    )

    command(page, "docmanager:save")
    command(page, "notebook:shutdown-kernel")
    page.reload()
    page.wait_for_function("window.jupyterapp?.shell.currentWidget?.content?.widgets?.length")
    box = go_to(page, "def solve_mine")
    expect(box.get_by_text("Tour of length")).to_contain_text(" → ".join(route["name"]))
    expect(box.locator(".jp-RenderedImage img")).to_be_visible()

    (folder / "route.csv").unlink()
    when_ready(page, "00_start_here.ipynb")
    command(page, "notebook:run-all-cells")
    page.wait_for_function(
        "() => !jupyterapp.shell.currentWidget.content.widgets.some(c => c.model.executionState === 'running')"
    )
    expect(go_to(page, "def solve_mine").get_by_text("Download the answer")).to_be_visible()
    assert pd.read_csv(folder / "route.csv").equals(route)


def test_the_plan_that_is_saved_and_proved_is_the_readers_and_interrupt_stops_the_box(lab, saved):
    page, folder = lab
    opened(page, "12_job_shop_scheduling.ipynb")
    box = run_cell(page, "def solve_mine")
    save, prove = printed_lines(folder / "12_job_shop_scheduling.ipynb")
    expect(paste_and_run(page, save + "  # too soon")).to_contain_text("the box holds no answer")
    assert not (folder / "plan.csv").exists()

    large = jobshop.random_shop(60, 60, seed=0)
    jobshop.write_schedule(folder / "large.csv", large.dispatch(np.arange(3600)))
    go_to(page, "def solve_mine")
    box.get_by_placeholder("or type the path").press_sequentially("large.csv")
    page.keyboard.press("Enter")
    expect(box.get_by_text("Working on large.csv")).to_be_visible()
    current(page).locator("[data-command='notebook:interrupt-kernel']").click()
    expect(box.get_by_text("Stopped, with no result")).to_be_visible()

    upload(
        page,
        box,
        saved("job,machine,duration\nchair,saw,20\nchair,paint,35\ntable,saw,40\ntable,paint,15", "mine.csv"),
    )
    expect(box.get_by_text("Schedule of 4 operations, with makespan 75")).to_be_visible()  # by Johnson's rule
    paste_and_run(page, save)
    plan = pd.read_csv(folder / "plan.csv")
    assert (list(plan["job"]), plan["end"].max()) == (["chair", "chair", "table", "table"], 75)
    expect(paste_and_run(page, prove)).to_contain_text(
        re.compile("exact: .* makespan 75.*Proved optimal", re.S)
    )
    command(page, "docmanager:save")
    cell = next(
        c
        for c in nbformat.read(folder / "12_job_shop_scheduling.ipynb", 4).cells
        if "def solve_mine" in c.source
    )
    kept = {kind: data for output in cell.outputs for kind, data in output.data.items()}
    assert "<td>paint</td>" in kept["text/html"] and "image/png" in kept


def test_a_dragged_drawing_and_a_photograph_are_stored(lab, tmp_path):
    page, folder = lab
    opened(page, "03_hopfield_memory.ipynb")
    album = run_cell(page, "def my_memories")
    pad, figure = album.locator("canvas"), album.locator("img.widget-image")
    pad.hover(position={"x": 33, "y": 123})
    before = figure.get_attribute("src")
    page.mouse.down()
    pad.hover(position={"x": 207, "y": 123})  # in one jump, as a quick hand does
    page.mouse.up()
    album.get_by_role("button", name="Store the drawing").click()
    expect(album.get_by_text("Stored drawing.")).to_be_visible()
    expect(figure).not_to_have_attribute("src", before)

    Image.linear_gradient("L").save(tmp_path / "dawn.jpg")
    upload(page, album, tmp_path / "dawn.jpg")
    expect(album.get_by_text("Stored dawn.")).to_be_visible()
    kept = json.loads((folder / "my-memories.json").read_text("utf-8"))
    assert kept["drawing"][18:23] == ["." * 40, *["." * 4 + "#" * 32 + "." * 4] * 3, "." * 40]
    assert kept["dawn"] == ["#" * 40] * 20 + ["." * 40] * 20


def test_a_typed_sudoku_is_refused_mended_solved_and_kept(lab):
    page, folder = lab
    opened(page, "17_your_own_problem.ipynb")
    paste_and_run(page, "chaotic = ChenAihara(k=0.9, z0=0.1, beta=0.0036)")  # in place of sections 1 to 5
    for needed in ("def sudoku_problem", "sudoku_network = ", "def film_of"):
        run_cell(page, needed)
    box, puzzle = run_cell(page, "def filling"), sudoku.as_text(sudoku.easy()[2])
    figure = box.locator("img.widget-image")
    before = figure.get_attribute("src")
    for text, answer in [(puzzle[:-1], "row 9 has 8 cells"), (puzzle, "is kept beside this notebook")]:
        box.locator(".jp-OutputArea textarea").fill(text)
        box.get_by_role("button", name="Solve").click()
        expect(box.get_by_text(answer)).to_be_visible()
    expect(figure).not_to_have_attribute("src", before)
    assert (folder / "my-sudoku.txt").read_text("utf-8") == puzzle
