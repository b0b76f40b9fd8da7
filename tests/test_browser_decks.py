"""A lecturer's hands on a deck: only the keys and clicks that docs/slides.md names."""

import re
from contextlib import chdir
from dataclasses import replace

import pytest
from pages import MOST_BYTES, PHONE, click_along, faults_of_slide, needs_chromium, opened, typeset, weight
from playwright.sync_api import expect
from support import ROOT

from tcnn_tools.cli import main
from tcnn_tools.lessons import course_lessons
from tcnn_tools.slides import page as pages
from tcnn_tools.slides.commands import chosen_deck
from tcnn_tools.slides.deck import Named
from tcnn_tools.slides.markup import text_of

pytestmark = needs_chromium
SLIDES = chosen_deck("02").slides


@pytest.fixture(scope="module")
def deck(tmp_path_factory):
    folder = tmp_path_factory.mktemp("a deck 幻灯片")
    with chdir(ROOT):
        main(["slides", "--out", str(folder), "02"])
    return folder / "02_backpropagation.html"


def number_of(name, *, playing=False):
    """Of the first slide with this figure. The cover is 1."""
    named = [
        (at, part) for at, slide in enumerate(SLIDES, 2) for part in slide.parts if isinstance(part, Named)
    ]
    return next(at for at, part in named if part.name == name and not (playing and part.settings))


def expect_slide(page, number):
    expect(page.locator("section.present footer span").last).to_have_text(str(number))


def go_on_to(page, number):
    for _ in range(number - 1):
        page.keyboard.press("PageDown")
    expect_slide(page, number)
    return page.locator("section.present")


def test_each_key_and_a_click_move_by_one_slide_and_every_slide_fits(deck):
    with opened(deck) as (page, files):
        assert weight(files) < MOST_BYTES
        onward = [
            lambda key=key: page.keyboard.press(key)
            for key in ("ArrowRight", "Space", "PageDown", "ArrowDown")
        ]
        onward.append(lambda: page.mouse.click(640, 400))
        for number in range(2, len(SLIDES) + 2):
            onward[number % len(onward)]()
            expect_slide(page, number)
            assert faults_of_slide(page) == [], number
        for key in ("ArrowLeft", "PageUp", "ArrowUp"):
            page.keyboard.press(key)
            expect_slide(page, number := number - 1)


def test_a_slider_moves_the_picture_and_leaves_the_clicker_working(deck):
    with opened(deck) as (page, _):
        slide = go_on_to(page, number := number_of("descent"))
        written = slide.locator(".readout").inner_text()
        click_along(slide.get_by_role("slider"), 1)
        expect(slide.locator(".readout")).to_have_text("2.2")
        expect(slide.locator("img")).to_have_attribute("src", re.compile("descent-21.webp"))
        page.keyboard.press("PageDown")
        expect_slide(page, number + 1)
        page.keyboard.press("PageUp")
        expect(slide.locator(".readout")).to_have_text(written)


def test_a_film_plays_when_its_slide_appears_and_not_before(deck):
    with opened(deck) as (page, files):
        slide = go_on_to(page, number_of("bending", playing=True) - 1)
        assert sum("bending" in file.name for file in files) <= 3
        page.keyboard.press("PageDown")
        expect(slide.locator(".readout")).to_have_text("150")
        expect(slide.get_by_role("button", name="Play")).to_be_visible()
        assert sum("bending" in file.name for file in files) == 51


def test_the_speakers_view_shows_the_notes_and_its_slider_moves_the_wall(deck):
    with opened(deck) as (page, _):
        slide = go_on_to(page, number := number_of("descent"))
        with page.expect_popup() as popup:
            page.keyboard.press("s")
        view = popup.value
        expect(view.locator(".speaker-controls-notes")).to_contain_text(
            text_of(SLIDES[number - 2].notes)[:25]
        )
        preview = view.frame_locator("#current-slide iframe").locator("section.present")
        expect(preview.locator("footer span").last).to_have_text(str(number))
        click_along(preview.get_by_role("slider"), 1)
        expect(slide.locator(".readout")).to_have_text("2.2")
        click_along(slide.get_by_role("slider"), 0)
        expect(preview.locator(".readout")).to_have_text("0.1")
        view.keyboard.press("PageDown")
        expect_slide(page, number + 1)


def test_it_prints_a_page_for_each_slide_with_its_picture(deck):
    with opened(deck) as (page, _):
        page.add_init_script(
            "window.print = () => { window.hasPrinted = true }"
        )  # a headless browser has no dialog
        page.keyboard.press("Control+p")
        page.wait_for_function("window.hasPrinted")
        assert page.evaluate("[...document.images].every(image => image.naturalWidth)")
        assert len(re.findall(rb"/Type /Page\b", page.pdf(prefer_css_page_size=True))) == len(SLIDES) + 1


def test_on_a_phone_a_tap_moves_on(deck):
    with opened(deck, PHONE) as (page, _):
        page.touchscreen.tap(195, 360)
        expect_slide(page, 2)
        expect(page.locator("section.present h2")).to_be_in_viewport(ratio=1)


def test_the_words_of_every_deck_fit_a_projector(tmp_path):
    """With no figures, which would take minutes to draw. Each lesson's tests leave room for those."""
    decks = [chosen_deck(lesson.name[:2]) for lesson in course_lessons()[1:]]
    pages.copy_assets(tmp_path)
    for deck in decks:
        slides = [replace(slide, parts=[]) if slide.has_a_picture else slide for slide in deck.slides]
        (tmp_path / f"{deck.name}.html").write_bytes(pages.page(replace(deck, slides=slides), tmp_path))
    with opened(tmp_path / f"{decks[0].name}.html") as (page, _):
        for deck in decks:
            page.goto((tmp_path / f"{deck.name}.html").as_uri())
            typeset(page)
            for slide in deck.slides:
                page.keyboard.press("PageDown")
                assert faults_of_slide(page) == [], (deck.name, str(slide))
