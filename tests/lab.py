"""Real JupyterLab, started by `tcnn start`, in a real browser."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
PATIENCE_MS = 120_000
CONFIGURATION = """
c.LabApp.expose_app_in_browser = True
c.LabApp.news_url = None
c.LabApp.check_for_updates_class = "jupyterlab.NeverCheckForUpdate"
c.LabApp.extension_manager = "readonly"
"""
SETTINGS = {"apputils-extension/notification": '{"fetchNews": "false"}'}


@contextmanager
def jupyter_lab(home):
    """Yield a page that shows whatever `tcnn start` opens."""
    (home / "jupyter_lab_config.py").write_text(CONFIGURATION)
    for name, value in SETTINGS.items():
        path = home / "lab" / "user-settings" / "@jupyterlab" / f"{name}.jupyterlab-settings"
        path.parent.mkdir(parents=True)
        path.write_text(value)
    folders = {f"JUPYTER_{kind}_DIR": str(home) for kind in ("CONFIG", "DATA", "RUNTIME")}
    command = [
        sys.executable,
        "-c",
        "from tcnn_tools.cli import main; main()",
        "start",
        "--no-browser",
    ]
    with subprocess.Popen(
        command, cwd=home, env=os.environ | folders, stderr=subprocess.PIPE, text=True
    ) as server:
        try:
            address = next(found[0] for line in server.stderr if (found := re.search(r"http://127\S+", line)))
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(executable_path=CHROMIUM)
                page = browser.new_page(viewport={"width": 1400, "height": 1000})
                page.set_default_timeout(PATIENCE_MS)
                expect.set_options(timeout=PATIENCE_MS)
                page.goto(address)
                yield page
        finally:
            server.terminate()
            server.communicate()


def command(page, name, **arguments):
    page.evaluate(
        "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }", [name, arguments]
    )


def when_ready(page, lesson):
    """Wait for the lesson and its kernel, and return its part of the page."""
    page.wait_for_function(
        """name => { const context = window.jupyterapp?.shell.currentWidget?.context;
                     return context?.path === name && context.sessionContext.kernelDisplayStatus === "idle" }""",
        arg=lesson,
    )
    return current(page)


def current(page):
    return page.locator(f"[id='{page.evaluate('jupyterapp.shell.currentWidget.id')}']")


def run_all(page, lesson):
    part = when_ready(page, lesson)
    command(page, "notebook:run-all-cells")
    return part


def go_to(page, code):
    """Select the cell that holds this text, which brings it into view."""
    page.wait_for_function(  # after a reload, the notebook is there before its cells are
        "code => jupyterapp.shell.currentWidget.content.widgets.some(c => c.model.sharedModel.source.includes(code))",
        arg=code,
    )
    number = page.evaluate(
        """async code => { const notebook = jupyterapp.shell.currentWidget.content;
            const number = notebook.widgets.findIndex(c => c.model.sharedModel.source.includes(code));
            notebook.activeCellIndex = number;
            await notebook.scrollToItem(number, "start");
            return number }""",
        code,
    )
    return current(page).locator(f".jp-Cell[data-windowed-list-index='{number}']")


def run_cell(page, code):
    cell = go_to(page, code)
    command(page, "notebook:run-cell")
    return cell


def upload(page, part, *paths):
    with page.expect_file_chooser() as chooser:
        part.locator("button.widget-upload").click()
    chooser.value.set_files(paths)


def paste_and_run(page, code):
    """As the lessons say: the + button, paste, Shift+Enter. Returns the new cell."""
    current(page).locator(".jp-NotebookPanel-toolbar [data-command='notebook:insert-cell-below']").click()
    current(page).locator(".jp-CodeCell.jp-mod-active .cm-content", has_not_text=re.compile(r"\S")).click()
    page.keyboard.insert_text(code)
    page.keyboard.press("Shift+Enter")
    cell = current(page).locator(".jp-CodeCell", has_text=code.splitlines()[0]).last
    expect(cell.locator(".jp-InputPrompt")).to_have_text(re.compile(r"\d"))
    return cell
