import asyncio

import pytest

from tcnn_lib import plots, tsp
from tcnn_lib.plots.canvas import to_png
from tcnn_lib.widgets import Explorer, slider, timeline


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
