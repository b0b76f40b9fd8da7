"""The Sphinx extension behind the course's site. docs/conf.py loads it."""

import shutil
from pathlib import Path
from typing import Any

import nbformat
from sphinx.application import Sphinx

from tcnn_tools.frames import player
from tcnn_tools.frames.figures import Figure
from tcnn_tools.frames.store import INDEX, Store
from tcnn_tools.lessons import PRIMER, course_lessons, lesson_numbered
from tcnn_tools.site import docstrings, pages

STATIC = [*player.FILES, *(Path(__file__).with_name(name) for name in ("course.js", "course.css"))]


class Site:
    def __init__(self, app: Sphinx) -> None:
        self.store = Store(Path(app.srcdir))
        self.figures: dict[Path, dict[str, Figure]] = {}

    def draw_frames(self, app: Sphinx) -> None:
        self.figures = self.store.figures(map(lesson_numbered, app.config.tcnn_frames))

    def adapt_lesson(self, app: Sphinx, name: str, source: list[str]) -> None:
        if (path := Path(app.env.doc2path(name))).suffix == ".ipynb":
            lesson = next((lesson for lesson in self.figures if lesson.name == path.name), path)
            if lesson in self.figures:  # new frames make the page outdated
                app.env.note_dependency(self.store.folder(lesson) / INDEX)
            notebook = nbformat.reads(source[0], as_version=4)
            pages.adapt(notebook, lesson, self.figures.get(lesson, {}))
            source[0] = nbformat.writes(notebook)

    def copy_files(self, app: Sphinx, error: Exception | None) -> None:
        if error or app.builder.format != "html":
            return
        folder = Path(app.outdir, "notebooks")
        for lesson in [*course_lessons(), course_lessons()[0].with_name(PRIMER)]:
            shutil.copyfile(lesson, folder / lesson.name)
        played = [
            (lesson, figures[cell.metadata.figure.name])
            for lesson, figures in self.figures.items()
            for cell in nbformat.read(lesson, as_version=4).cells
            if pages.is_played(cell)
        ]
        self.store.export(played, folder / pages.FRAMES)


def lighten_mathjax(_app: Sphinx, config: Any) -> None:
    """Only the parts that we use, which are half of the usual bundle."""
    config.mathjax_path = "mathjax/startup.js"
    config.mathjax4_config = {"loader": {"load": ["input/tex", "output/chtml", "a11y/assistive-mml"]}}


def setup(app: Sphinx) -> dict[str, Any]:
    site = Site(app)
    app.add_config_value("tcnn_frames", [lesson.name[:2] for lesson in course_lessons()], "env")
    app.config.html_static_path += list(map(str, STATIC))
    for path in STATIC:
        if path.suffix == ".js":
            app.add_js_file(path.name, loading_method="defer")
        else:
            app.add_css_file(path.name, priority=800)
    app.connect("config-inited", lighten_mathjax)
    app.connect("builder-inited", site.draw_frames)
    app.connect("source-read", site.adapt_lesson)
    app.connect("autodoc-process-docstring", docstrings.rewrite)
    app.connect("build-finished", site.copy_files)
    return {"parallel_read_safe": True}
