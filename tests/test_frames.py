"""The frames of a lesson's figures, and their player, on a lesson whose pictures are their own settings."""

import shutil

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from pages import click_along, needs_chromium, opened
from PIL import Image
from playwright.sync_api import expect

from tcnn_lib import plots
from tcnn_lib.widgets import Explorer, slider
from tcnn_tools.frames import player
from tcnn_tools.frames.drawing import describe
from tcnn_tools.frames.figures import FRAMES_PER_SECOND, Control
from tcnn_tools.frames.store import Store

LIVE = """
from tcnn_lib import plots
from tcnn_lib.widgets import choice, explore, slider, timeline

@explore("A colour.", red=slider("red", 0.0, 1.0, 0.25, 0.5), green=choice("green", ["off", "on"]), t=timeline("t", 4, 2))
def colour(red, green, t):
    fig, ax = plots.figure(height=1)
    fig.set_facecolor((red, green == "on", t / 4))
    return fig
"""
KEEP = [{"red": [0, 0.5]}, {"green": ["on"], "red": [1]}]


def write_lesson(path, code=LIVE, prose="Words."):
    cell = new_code_cell(code, metadata={"figure": {"name": "colour", "keep": KEEP}})
    nbformat.write(new_notebook(cells=[new_markdown_cell(prose), cell]), path)
    return path


@pytest.fixture(scope="module")
def drawn(tmp_path_factory):
    folder = tmp_path_factory.mktemp("frames")
    lesson = write_lesson(folder / "99_colours.ipynb")
    return folder, lesson, Store(folder).figures([lesson])[lesson]["colour"]


def test_each_frame_is_the_picture_of_its_settings_also_one_that_the_lesson_does_not_keep(drawn, tmp_path):
    folder, lesson, figure = drawn
    assert figure.frames == [(red, green, t) for red, green in [(0, 0), (2, 0), (4, 1)] for t in range(3)]
    more = type(figure)(
        **vars(figure) | {"frames": [*figure.frames, figure.frame({"red": ".75", "green": "ON"})]}
    )
    Store(folder).export([(lesson, more)], tmp_path)
    for red, green, t in more.frames:
        with Image.open(tmp_path / lesson.stem / figure.file((red, green, t))) as picture:
            assert picture.getpixel((2, 2)) == pytest.approx((255 * red / 4, 255 * green, 255 * t / 2), abs=4)


def test_only_a_change_of_code_makes_frames_outdated(drawn, tmp_path, capsys):
    folder, lesson, _ = drawn
    shutil.copytree(folder, tmp_path, dirs_exist_ok=True)
    reworded = write_lesson(tmp_path / lesson.name, prose="Other words.")
    Store(tmp_path).figures([reworded])
    assert "Drawing" not in capsys.readouterr().out
    before = Store(tmp_path).folder(reworded)
    assert Store(tmp_path).folder(write_lesson(reworded, LIVE.replace("t / 4", "t / 8"))) != before


def test_too_many_frames_are_refused():
    controls = {name: slider(name, 0, 30, 1, 0) for name in "ab"}
    with pytest.raises(ValueError, match="961 frames, and the limit is 600"):
        describe({"name": "big"}, Explorer(lambda a, b: plots.figure()[0], "", controls))


def test_a_menu_of_digits_is_matched_as_text():
    assert Control("cue", "cue", "menu", ["001", "01", "1"], 0).number_of("01") == 1


@needs_chromium
def test_the_player_shows_what_its_controls_say_and_loads_nothing_sooner(drawn, tmp_path):
    folder, lesson, figure = drawn
    Store(folder).export([(lesson, figure)], tmp_path)
    script = f'<meta charset="utf-8"><script src="{player.FILES[0].as_uri()}"></script>'
    (tmp_path / "page.html").write_text(
        script + player.player_html(figure, figure.frame({}), lesson.stem), "utf-8"
    )
    with opened(tmp_path / "page.html") as (page, files):
        picture, note = page.get_by_alt_text("A colour."), page.get_by_role("status")
        assert [file.name for file in files if file.suffix == ".webp"] == ["colour-2-0-0.webp"]
        click_along(page.get_by_role("slider", name="red"), 0)
        expect(picture).to_have_attribute("src", "99_colours/colour-0-0-0.webp")
        expect(note).to_be_empty()
        page.get_by_role("combobox").select_option(label="on")
        expect(note).to_contain_text("“red” moved too")
        expect(page.locator(".readout").first).to_have_text("1.00")
        page.get_by_role("button", name="Play").click()
        expect(picture).to_have_attribute("src", "99_colours/colour-4-1-2.webp")
        expect(page.get_by_role("button", name="Play")).to_be_visible()
        assert page.evaluate("document.querySelector('.player').player.rate") == FRAMES_PER_SECOND >= 15
