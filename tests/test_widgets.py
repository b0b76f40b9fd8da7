import asyncio
import base64
import io

import nbformat
import numpy as np
import pytest
from PIL import Image

from tcnn_lib import plots, tsp
from tcnn_lib.plots.canvas import to_png
from tcnn_lib.widgets import Explorer, choice, slider, timeline
from tcnn_tools.lessons import execute


def parabola(calls):
    def draw(a):
        calls.append(a)
        return plots.lines([0, 1, 2], [0, 1, 4 / a])

    return Explorer(draw, "A curve.", {"a": slider("a", 0, 9, 1, 1)})


def test_a_burst_of_moves_costs_one_redraw_at_the_last_value():
    async def drag():
        for value in range(2, 10):
            explorer.controls["a"].value = value
        await asyncio.sleep(0.05)

    calls = []
    explorer = parabola(calls)
    calls.clear()
    asyncio.run(drag())
    assert calls == [9]


def test_an_error_replaces_the_picture_until_it_is_mended():
    explorer = parabola([])
    explorer.controls["a"].value = 0
    assert "ZeroDivisionError" in explorer.panel.message.value
    assert explorer.panel.image.layout.display == "none"
    explorer.controls["a"].value = 2
    assert "Error" not in explorer.panel.message.value
    assert explorer.panel.image.layout.display == "block"


def test_a_forgotten_return_is_explained():
    with pytest.raises(ValueError, match="is a return missing"):
        Explorer(lambda: None, "Nothing.", {})


def test_a_timeline_reaches_its_last_moment():
    assert timeline("t", last=95, step=10).max == 100


def test_cities_with_no_coordinates_can_be_drawn():
    cities = tsp.Cities.from_distances(tsp.four_cities().distances)
    ax = plots.tour(cities.tour([0, 1, 2, 3]))
    assert "not to scale" in ax.get_xlabel()
    assert to_png(ax.figure).startswith(b"\x89PNG")


def pixels(png):
    return np.asarray(Image.open(io.BytesIO(png)).convert("L"))


def test_a_frame_is_laid_out_for_its_own_labels_whichever_came_first():
    def draw(size):
        ax = plots.lines([0, 1], [0, size], ylabel="height", title="two\nlines" if size > 1 else "")
        ax.ticklabel_format(style="plain")
        return ax

    small, large = (
        Explorer(draw, "A line.", {"size": choice("size", [1, 10**9], size)}) for size in (1, 10**9)
    )
    assert small.render(size=10**9) == large.render() and large.render(size=1) == small.render()
    frame = pixels(small.render(size=10**9))
    assert frame[:, :3].min() == frame[:3].min() == 255  # nothing is cut at the edge


def test_a_film_holds_still_while_only_its_numbers_change():
    axes = []

    def draw(t):
        axes.append(plots.lines([0, 1], [0, t], ylim=(0, 1000), title=f"sweep {t}"))
        axes[-1].set_yticks([0, 1000], [0, 1000])
        return axes[-1]

    film = Explorer(draw, "A line.", {"t": timeline("t", last=1000)})
    film.render(t=1000)
    assert np.array_equal(axes[0].get_position(), axes[-1].get_position())


def test_the_saved_picture_carries_its_settings(monkeypatch):
    saved = []
    monkeypatch.setattr("tcnn_lib.widgets.figures.display_png", lambda png, *_: saved.append(pixels(png)))
    for cost in (0.3, 0.5):
        controls = {"cost": slider("cost in $", 0.0, 1.0, 0.05, cost), "kind": choice("kind", ["$a$", "b"])}
        explorer = Explorer(lambda cost, kind: plots.lines([0, 1], [0, 1]), "A line.", controls)
        explorer._ipython_display_()
    assert explorer.settings == ["cost in $: 0.50", "kind: $a$"]
    live = pixels(explorer.render())
    assert np.array_equal(saved[1][-len(live) :], live) and not np.array_equal(*saved)


LIVE = '@explore("A line.", a=slider("a", 0, 5, 1, 1))\ndef line(a):\n    '
HABITS = {
    "plots.tour(tour)": 1,
    "plots.tour(tour);": 1,
    "plots.tour(tour).figure": 1,
    "for _ in range(2): plots.tour(tour)": 2,
    "plots.show(plots.tour(tour))": 1,
    "import matplotlib.pyplot as plt": 0,
    "plots.tour(tour)\nplt.title('mine')\nassert len(plt.gca().lines) > 1\nplt.savefig('tour.png')\nplt.show()": 1,
    "fig, ax = plt.subplots()\nplots.tour(tour, ax=ax)\nplots.show(fig, 'A tour.')": 1,
    LIVE + "fig, ax = plt.subplots(); ax.plot([0, a]); return fig": 1,
    LIVE + "plt.plot([0, a]); plt.show()": 1,
    LIVE + "plots.lines([0, 1], [0, a]); plt.title('mine')": 1,
    "plt.plot([5, 5])\n" + LIVE + "assert len(plt.plot([0, a])[0].axes.lines) == 1": 2,
    "assert len({line.render(a=a % 2) for a in range(30)}) == 2 and not plt.get_fignums()": 0,
}


def test_pyplots_habits_show_each_picture_once_and_leak_none(tmp_path):
    start = "from tcnn_lib import plots, tsp\nfrom tcnn_lib.widgets import explore, slider\n"
    sources = [start + "tour = tsp.four_cities().tour([0, 1, 2, 3])", *HABITS]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    execute(notebook, tmp_path)
    for cell in notebook.cells[1:]:
        pictures = [one.data["image/png"] for one in cell.outputs if "image/png" in one.get("data", {})]
        assert len(pictures) == HABITS[cell.source] and "stderr" not in str(cell.outputs), cell.source
        assert all(pixels(base64.b64decode(picture)).min() < 50 for picture in pictures)
    assert pixels((tmp_path / "tour.png").read_bytes()).shape == (500, 1000)
