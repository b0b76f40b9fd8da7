"""From decks to files: find their figures, check that each slide fits, and write both formats."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from tcnn_lib.files.saving import replace_whole
from tcnn_tools.frames.figures import Figure
from tcnn_tools.frames.store import Store
from tcnn_tools.slides import layout, page
from tcnn_tools.slides.deck import Deck, Named, Part, Shown
from tcnn_tools.slides.powerpoint import powerpoint
from tcnn_tools.storage import digest

RECORD = f"{page.ASSETS}/built.json"  # a digest of each PowerPoint file, to tell whether anyone has edited it


def build(decks: Sequence[Deck], folder: Path, store: Store) -> Iterator[Path]:
    """Yield each file as it is written."""
    record = json.loads((folder / RECORD).read_bytes()) if (folder / RECORD).exists() else {}
    _protect_edits(decks, folder, record)
    figures = store.figures(sorted({lesson for deck in decks for lesson in deck.lessons}))
    ready = [with_figures(deck, figures) for deck in decks]
    shown = [
        part for deck in ready for slide in deck.slides for part in slide.parts if isinstance(part, Shown)
    ]
    store.export([(part.lesson, part.figure) for part in shown], folder / page.FRAMES)
    page.copy_assets(folder)
    for deck in ready:
        try:
            files = {"pptx": powerpoint(deck, folder / page.FRAMES), "html": page.page(deck, folder)}
        except ValueError as error:
            raise ValueError(f"{deck.source.name}: {error}") from None
        for kind, content in files.items():
            replace_whole(folder / f"{deck.name}.{kind}", content)
        record[deck.name] = digest(files["pptx"])
        replace_whole(folder / RECORD, json.dumps(record).encode())
        yield from (folder / f"{deck.name}.{kind}" for kind in sorted(files))


def with_figures(deck: Deck, figures: Mapping[Path, Mapping[str, Figure]]) -> Deck:
    """The deck with each figure found. Raises ValueError for a setting that it lacks, or a slide that is too full."""
    slides, faults = [], []
    for slide in [deck.cover, *deck.slides]:
        try:
            parts: list[Part] = [
                _found(part, figures) if isinstance(part, Named) else part for part in slide.parts
            ]
            slides.append(replace(slide, parts=parts))
            layout.boxes(slides[-1])
        except ValueError as error:
            faults.append(f"{deck.source.name}: on {slide}, {error}")
    if faults:
        raise ValueError("\n".join(faults))
    return replace(deck, slides=slides[1:])


def _found(named: Named, figures: Mapping[Path, Mapping[str, Figure]]) -> Shown:
    figure = figures[named.lesson][named.name]
    frame = figure.frame(named.settings)
    plays = figure.timeline is not None and figure.timeline.name not in named.settings
    frames = sorted({*figure.frames, *figure.film_through(frame)})
    return Shown(
        named.lesson,
        replace(figure, frames=frames),
        figure.film_through(frame)[-1] if plays else frame,
        plays,
    )


def _protect_edits(decks: Sequence[Deck], folder: Path, record: Mapping[str, str]) -> None:
    names = [deck.name.casefold() for deck in decks]
    for deck in decks:
        if names.count(deck.name.casefold()) > 1:
            raise ValueError(f"two of the decks would both be saved as {deck.name}")
        path = folder / f"{deck.name}.pptx"
        if path.exists() and digest(path.read_bytes()) != record.get(deck.name):
            raise ValueError(
                f"{path} has been edited, or was not built here. Rename it, or choose another folder with --out"
            )
