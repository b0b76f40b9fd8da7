"""The site, as a reader with no Python meets it. Only lesson 02 gets its frames, since all would take minutes."""

import re
import subprocess
import sys

import pytest
from homework_tools import SETS, master_of
from pages import MOST_BYTES, PHONE, PROJECTOR, click_along, needs_chromium, opened, weight
from playwright.sync_api import expect
from support import ROOT

from tcnn_lib.teaching.exercises.lesson02 import check
from tcnn_lib.teaching.judges import Question
from tcnn_tools.lessons import course_lessons

LESSON = "notebooks/02_backpropagation.html"
both_screens = pytest.mark.parametrize("screen", [PROJECTOR, PHONE], ids=["1280", "390"])


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    command = [sys.executable, "-m", "sphinx", "-W", "-q", "-c", "docs", "-D", "tcnn_frames=02", ".", folder]
    subprocess.run(command, cwd=ROOT, check=True)
    return folder


def test_it_holds_no_secret_of_the_homework_or_the_quizzes(site):
    assert "ChaoticSwaps" in (site / "searchindex.js").read_text("utf-8")
    everything = b"".join(path.read_bytes() for path in site.rglob("*") if path.is_file())
    for secret in [name for one in SETS for name in master_of(one).functions if "_" in name]:
        assert f"def {secret}(".encode() not in everything
    assert not list(site.rglob("instructor"))


@pytest.mark.parametrize("lesson", course_lessons(), ids=lambda lesson: lesson.stem)
def test_every_picture_is_described_and_every_exercise_says_what_it_needs(site, lesson):
    page, source = (site / "notebooks" / f"{lesson.stem}.html").read_text("utf-8"), lesson.read_text("utf-8")
    pictures = re.findall(r"<img [^>]*>", page)
    assert pictures and all(re.search(r'alt="[^"/]+ [^"]+"', picture) for picture in pictures)
    exercises, questions = (
        len(re.findall(rf'^ +"{tag}",?$', source, re.M)) for tag in ("exercise", "explain")
    )
    assert page.count('class="question"') == questions
    assert page.count("Checking your answer needs Python") == exercises - questions
    assert not re.search(r"\$<span class=.math", page)
    assert "Not started." not in page and "Run this cell to get" not in page
    assert (site / "notebooks" / lesson.name).read_bytes() == lesson.read_bytes()


def test_docstrings_are_prose_with_a_list_of_parameters(site):
    page = (site / "docs" / "reference.html").read_text("utf-8")
    assert "<p>the share of u that a neuron keeps from one sweep to the next.</p>" in page
    assert "u &lt;- k u + alpha h - z (v - i0)\n" in page
    assert not re.search(r"<pre>[^/]*</span>[^<]*\. [A-Z][^<]*</pre>", page)


@needs_chromium
@both_screens
def test_a_reader_plays_enlarges_answers_and_takes_the_notebook(site, screen):
    with opened(site / LESSON, screen) as (page, files):
        assert weight(files) < MOST_BYTES and sum(file.suffix == ".webp" for file in files) <= 3
        assert page.evaluate("document.documentElement.scrollWidth") == screen["width"]
        assert page.locator("mjx-math").count() and not page.locator("mjx-merror").count()

        film = page.locator(".player", has=page.get_by_role("slider", name="epoch"))
        film.get_by_role("button", name="Play").click()
        expect(film.locator(".readout")).to_have_text("150")
        film.get_by_role("button", name="Enlarge").click()
        click_along(film.get_by_role("slider"), 0)
        expect(page.get_by_role("dialog").locator("img")).to_have_attribute(
            "src", re.compile("bending-0.webp")
        )
        assert film.locator("img").bounding_box()["width"] >= 900
        page.get_by_role("button", name="Close").click()
        page.locator("article img").first.click()
        assert page.get_by_role("dialog").locator("img").bounding_box()["width"] >= 900
        page.keyboard.press("Escape")

        (question,) = (judge for judge in check.judges.values() if isinstance(judge, Question))
        for letter, reason in question.reasons.items():
            page.get_by_role("button", name=f"({letter})").click()
            verdict = "Correct" if letter == question.right else "Not yet"
            expect(page.locator(".question p")).to_have_text(f"{verdict}. {reason}")

        links = page.get_by_role("link", name="download this notebook")
        assert links.last.evaluate("link => link.href") == (site / LESSON).with_suffix(".ipynb").as_uri()


@needs_chromium
def test_on_a_phone_the_menu_and_the_contents_open_and_columns_keep_apart(site):
    with opened(site / LESSON, PHONE) as (page, _):
        page.locator(".mobile-header .nav-overlay-icon").tap()
        page.locator(".sidebar-drawer").get_by_role("link", name="09 · Transient chaos").tap()
        expect(page.get_by_role("heading", level=1)).to_contain_text("Transient chaos")
        page.locator(".mobile-header .toc-overlay-icon").tap()
        page.locator(".toc-drawer").get_by_role("link", name="3. The triumph").tap()
        expect(page.get_by_role("heading", name="3. The triumph")).to_be_in_viewport()
        expect(page.locator(".toc-drawer")).not_to_be_in_viewport(ratio=0.1)
        cell = page.locator("table.dataframe td").first
        assert cell.evaluate("cell => parseFloat(getComputedStyle(cell).paddingLeft)") >= 8
