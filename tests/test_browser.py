import pytest
from lab import CHROMIUM, command, go_to, jupyter_lab, run_all, run_cell, upload, when_ready
from playwright.sync_api import expect


@pytest.mark.skipif(not CHROMIUM, reason="the browser test needs Chromium on the PATH")
def test_a_student_runs_lesson_00_moves_a_slider_and_uploads_cities(tmp_path, saved):
    with jupyter_lab(tmp_path) as page:
        lesson = run_all(page, "00_start_here.ipynb")
        expect(lesson.get_by_text("Not started.")).to_be_visible()

        picture = lesson.locator("img.widget-image").first
        picture.scroll_into_view_if_needed()
        before = picture.screenshot()
        for move in (
            lambda: lesson.locator(".noUi-handle").first.press("ArrowRight"),
            lambda: lesson.locator(".widget-play button").first.click(),
        ):
            source = picture.get_attribute("src")
            move()
            expect(picture).not_to_have_attribute("src", source)
        lesson.locator(".widget-play button").first.click()
        assert picture.screenshot() != before
        lesson.locator(".noUi-handle").first.press("Home")  # the film stopped wherever it had got to
        expect(lesson.locator(".widget-readout").first).to_have_text("0")

        upload(page, lesson, saved("name,x,y\nA,0,0\nB,3\nC,1,1\nD,2,1"))
        expect(lesson.get_by_text("cities.csv: line 3")).to_be_visible()
        upload(page, lesson, saved("城市;x;y\n北京;0;0\n天津;3;4\n上海;3;0\n武汉;0;4", encoding="gbk"))
        expect(lesson.get_by_text("Tour of length 14:")).to_contain_text("天津")
        expect(
            lesson.locator(".jp-Cell", has_text="def solve_mine").locator(".jp-RenderedImage img")
        ).to_be_visible()
        expect(lesson.locator("[data-mime-type='application/vnd.jupyter.stderr']")).to_have_count(0)


@pytest.mark.skipif(not CHROMIUM, reason="the browser test needs Chromium on the PATH")
def test_a_student_starts_halfway_and_then_uploads_a_large_wrong_file(tmp_path):
    with jupyter_lab(tmp_path) as page:
        lesson = when_ready(page, "00_start_here.ipynb")
        run_cell(page, "compare(results)")
        expect(lesson.get_by_text("If 'chaotic' comes from a cell above")).to_be_visible()

        run_all(page, "00_start_here.ipynb")
        (tmp_path / "film.csv").write_bytes(bytes(range(256)) * 50_000)
        upload(page, lesson, tmp_path / "film.csv")
        expect(lesson.get_by_text("ValueError: film.csv")).to_be_visible()

        # Tomorrow the kernel is gone, and the saved lesson must show pictures, not "model not found".
        path = tmp_path / "my-lessons" / "00_start_here.ipynb"
        fresh = path.read_text("utf-8")
        command(page, "docmanager:save")
        saved = path.read_text("utf-8")
        assert saved != fresh and "widget-view" not in saved and saved.count('"image/png": "') == 2


@pytest.mark.skipif(not CHROMIUM, reason="the browser test needs Chromium on the PATH")
def test_the_first_instruction_shows_the_race_and_a_syntax_error_does_not_stop_run_all(tmp_path):
    with jupyter_lab(tmp_path) as page:
        page.set_viewport_size({"width": 1366, "height": 650})  # what a browser leaves of a laptop's screen
        lesson = when_ready(page, "00_start_here.ipynb")
        expect(
            lesson.locator("strong", has_text="Click on the picture below, and press Ctrl+Enter.")
        ).to_be_in_viewport()
        lesson.locator(".jp-RenderedImage img").first.click()
        page.keyboard.press("Control+Enter")
        race, play = lesson.locator("img.widget-image").first, lesson.locator(".widget-play button").first
        expect(race).to_be_in_viewport(ratio=0.9)
        expect(play).to_be_in_viewport(ratio=1)
        first_frame = race.get_attribute("src")
        play.click()
        expect(race).not_to_have_attribute("src", first_frame)
        play.click()

        go_to(page, "def tour_length(order, d):\n    return ...").locator(".cm-content").click()
        page.keyboard.press("Control+a")
        page.keyboard.insert_text("def tour_length(order, d)\n    return 0")
        page.get_by_role("menuitem", name="Run", exact=True).click()
        page.locator(".lm-Menu").get_by_text("Run All Cells", exact=True).click()
        expect(go_to(page, "def solve_mine").locator("button.widget-upload")).to_be_visible()
