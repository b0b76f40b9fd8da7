"""The folder of frames. A lesson is run again only if something that could change its pictures has changed."""

import json
import shutil
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from dataclasses import asdict
from functools import cache
from importlib.metadata import version
from multiprocessing import get_context
from pathlib import Path

import joblib
from threadpoolctl import threadpool_limits

import tcnn_lib
from tcnn_lib.files.saving import replace_whole
from tcnn_tools.frames.figures import Figure, Frame
from tcnn_tools.frames.running import solved_cells
from tcnn_tools.storage import digest

FOLDER = ".frames"
INDEX = "figures.json"
MOST_AT_ONCE = 4  # a lesson can take 500 MB
DRAWING_CODE = ("figures.py", "running.py", "drawing.py")
DRAWING_PACKAGES = ("matplotlib", "numba", "numpy", "scikit-learn", "scipy")


class Store:
    """The frames of any lessons, kept in a hidden folder inside `parent`."""

    def __init__(self, parent: Path) -> None:
        self.root = parent.absolute() / FOLDER
        self._stamps: dict[Path, str] = {}

    def folder(self, lesson: Path) -> Path:
        if lesson not in self._stamps:
            everything = json.dumps([_drawing_stamp(), solved_cells(lesson)], sort_keys=True)
            self._stamps[lesson] = digest(everything)[:12]
        return self.root / lesson.stem / self._stamps[lesson]

    def figures(self, lessons: Iterable[Path]) -> dict[Path, dict[str, Figure]]:
        """Each lesson's figures by name, with their frames drawn."""
        indexes = {lesson: self.folder(lesson) / INDEX for lesson in lessons}
        self._draw({lesson: {} for lesson, index in indexes.items() if not index.exists()})
        return {
            lesson: {saved["name"]: Figure.from_json(saved) for saved in json.loads(index.read_bytes())}
            for lesson, index in indexes.items()
        }

    def export(self, wanted: Sequence[tuple[Path, Figure]], into: Path) -> None:
        """Copy each figure's frames to a folder for its lesson. Any that the lesson does not keep are drawn first."""
        missing: dict[Path, dict[str, list[Frame]]] = {}
        for lesson, figure in wanted:
            for frame in figure.frames:
                if not (self.folder(lesson) / figure.file(frame)).exists():
                    missing.setdefault(lesson, {}).setdefault(figure.name, []).append(frame)
        self._draw(missing)
        for lesson, name in {(lesson, one.file(frame)) for lesson, one in wanted for frame in one.frames}:
            (into / lesson.stem).mkdir(parents=True, exist_ok=True)
            shutil.copyfile(self.folder(lesson) / name, into / lesson.stem / name)

    def _draw(self, extra: Mapping[Path, Mapping[str, Sequence[Frame]]]) -> None:
        if not extra:
            return
        print(f"Drawing the figures of {', '.join(lesson.name[:2] for lesson in extra)} ...", flush=True)
        with ThreadPoolExecutor(min(joblib.cpu_count(), MOST_AT_ONCE)) as pool:
            list(pool.map(_draw_apart, map(self.folder, extra), extra, extra.values()))


def _draw_apart(folder: Path, lesson: Path, extra: Mapping[str, Sequence[Frame]]) -> None:
    """In a process of its own, as a lesson has a kernel of its own."""
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        process.submit(_draw_into, folder, lesson, extra).result()


def _draw_into(folder: Path, lesson: Path, extra: Mapping[str, Sequence[Frame]]) -> None:
    from tcnn_tools.frames.drawing import draw_lesson  # slow to import, and seldom needed

    folder.mkdir(parents=True, exist_ok=True)
    with threadpool_limits(1):
        figures = draw_lesson(lesson, folder, extra)
    replace_whole(folder / INDEX, json.dumps([asdict(figure) for figure in figures]).encode())
    for outdated in folder.parent.glob("*/"):
        if outdated != folder:
            shutil.rmtree(outdated)


@cache
def _drawing_stamp() -> str:
    sources = [
        *sorted(Path(tcnn_lib.__file__).parent.rglob("*.py")),
        *map(Path(__file__).with_name, DRAWING_CODE),
    ]
    versions = " ".join(map(version, DRAWING_PACKAGES)).encode()
    return digest(b"".join([versions, *(path.read_bytes() for path in sources)]))
