"""The file box for a map, a shop or a graph, which holds the problem and its answer."""

import json
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from tcnn_lib.core.runs import Runs
from tcnn_lib.files.saving import replace_whole, table_bytes
from tcnn_lib.files.source import FileError, opened
from tcnn_lib.widgets.file_box import SCROLLING, Drawing, FileBox
from tcnn_lib.widgets.menus import ReadingMenus

LAST_FILES = Path("my-files.json")
USE_THE_MENUS = (
    "You need no code: choose in the menus below, and press Read again. To confirm a column that shows as "
    'automatic, pick it by its name. None is "no column".'
)


class ProblemBox(FileBox):
    """A `FileBox` for a map, a shop or a graph. It holds that as `problem`, and the best that was found as `answer`.

    It shows how the file was read, has menus to read it in another way, and offers the answer as a CSV. When its
    cell runs again, it goes back to its last file.

    read:   such as `tsp.read`, `jobshop.read` or `graphs.read`.
    solve:  a function from the problem to its `Runs`.
    draw:   a function from an answer to a figure, such as `plots.tour`.
    alt:    describes the figure for a reader who cannot see it. The last file is remembered under these words.
    """

    def __init__(
        self, read: Callable[..., Any], solve: Callable[[Any], Runs], draw: Callable[[Any], Drawing], alt: str
    ) -> None:
        super().__init__(self._solve, alt)
        self.read, self.solve, self.draw = read, solve, draw
        self._problem = self._answer = None
        self.menus = ReadingMenus(lambda: self._run(self.file, None))
        self.widget.children = [*self.widget.children[:-1], self.menus, self.downloads]

    @property
    def problem(self) -> Any:
        if self._problem is None:
            raise ValueError(
                "the box holds no problem: give it a file that it can read, and then run this again"
            )
        return self._problem

    @property
    def answer(self) -> Any:
        if self._answer is None:
            raise ValueError(
                "the box holds no answer: give it a file, wait for the picture, and then run this again"
            )
        return self._answer

    def _take(self, path: str, content: bytes | None) -> None:
        self._problem = None
        self.menus.reset({})
        super()._take(path, content)

    def _resume(self) -> None:
        """Or tomorrow's Run All would wipe the saved result, and stop at the first line that uses it."""
        if last := _last_files().get(self.alt):
            self.path.value = last["path"]
            self.menus.reset(last["choices"])
            self._run(last["path"], None)

    def _solve(self, path: str, _content: bytes | None) -> tuple[Drawing, str]:
        self._problem, choices = None, self.menus.choices()
        try:
            self._problem = self.read(path, **choices)
        except FileError as refusal:
            self.menus.offer(refusal.reading, unfold=True)
            if "=" in str(refusal):  # it shows an argument
                cause, _, details = str(refusal).partition("\n")
                raise ValueError(
                    f"{cause.rstrip('.')}.\n{USE_THE_MENUS}"
                    + f"\n\nIn more detail:\n{details}." * bool(details)
                ) from None
            raise
        self.menus.offer(self.problem.reading, unfold=False)
        runs = self.solve(self.problem)
        if runs.best is None:
            raise ValueError(f"none of {len(runs)} runs of {runs.method} gave a valid answer. {runs.note}")
        self._answer = runs.best
        with suppress(OSError):  # a folder that is read-only must not cost the answer
            replace_whole(
                LAST_FILES,
                json.dumps(_last_files() | {self.alt: {"path": path, "choices": choices}}).encode(),
            )
        chosen = ", ".join(f"{name}={choice!r}" for name, choice in choices.items())
        lines = [
            repr(self.problem.reading),
            chosen and f"You chose {chosen}",
            f"Best of {len(runs)} runs of {runs.method}. {self.answer}",
        ]
        return self.draw(self.answer), "\n".join(filter(None, lines))

    def _forget(self) -> None:
        self._answer = None
        super()._forget()

    def _show(self, png: bytes, text: str, more_html: str = "") -> None:
        table = self.answer.table()
        self._offer("the answer (CSV)", "answer.csv", "text/csv", table_bytes(table))
        rows = table.to_html(index=False, float_format="{:.6g}".format)
        summary = f"<summary>The whole answer, as a table of {len(table):,} rows to scroll through</summary>"
        super()._show(
            png,
            text,
            f'<details>{summary}<div class="mathjax_ignore" style="{SCROLLING}">{rows}</div></details>',
        )


def _last_files() -> dict[str, Any]:
    if not LAST_FILES.exists():
        return {}
    with opened(LAST_FILES) as source:
        return json.loads(source.data)
