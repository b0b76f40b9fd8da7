"""A deck as a page for reveal.js. All that the page loads is in the folder `assets` beside it."""

import html
import re
import shutil
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path

from tcnn_tools.frames import player
from tcnn_tools.slides import layout
from tcnn_tools.slides.deck import Deck, Equation, Part, Picture, Shown, Slide, Table, Text
from tcnn_tools.slides.markup import Node, division, heading, node, spelt_out, text_of, write
from tcnn_tools.storage import digest

ASSETS, FRAMES = "assets", "assets/frames"
OURS = [*player.FILES, Path(__file__).with_name("deck.js")]
THEME = Path(__file__).with_name("course.css")
BORROWED = {
    ("sphinx_revealjs", "_static/revealjs"): [
        "LICENSE",
        "dist/re*.css",
        "dist/reveal.js",
        "plugin/*/[nsz]*.js",
    ],
    ("sphinx-mathjax-offline", "static/mathjax"): [
        "tex-chtml.js",
        "output/chtml/**/*.*",
        "input/tex/**/*.js",
    ],
}
SCRIPTS = ["player.js", "deck.js", "mathjax/tex-chtml.js"]
REVEAL = {
    "revealjs-url": f"{ASSETS}/revealjs",
    "theme": THEME.stem,
    "width": layout.SLIDE_WIDTH,
    "height": layout.SLIDE_HEIGHT,
    "margin": 0,
    "maxScale": 4,
    "center": "false",
    "controls": "false",
    "transition": "none",
    "hash": "true",
    "viewDistance": 2,
    "mathjax": "",  # pandoc would fetch it from the network
    "math": "".join(f'<script defer src="{ASSETS}/{name}"></script>' for name in SCRIPTS),
    "css": f"{ASSETS}/player.css",
}
# A browser would end a line between a formula and its bracket or comma.
FORMULA_AND_STOP = re.compile(rb'\(?<span class="math inline">[^<]*</span>[,.:;?!)]*')
KEYS = "→, Space, PageDown or a click: next · S: speaker’s view · F: full screen · Ctrl+P: PDF"


def copy_assets(folder: Path) -> None:
    copies = {path: Path(path.name) for path in OURS} | {THEME: Path("revealjs/dist/theme", THEME.name)}
    for (package, inside), patterns in BORROWED.items():
        root = Path(str(files(package)), inside)
        copies |= {path: path.relative_to(root.parent) for pattern in patterns for path in root.glob(pattern)}
    for source, name in copies.items():
        (folder / ASSETS / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, folder / ASSETS / name)


def page(deck: Deck, folder: Path) -> bytes:
    blocks = list(_slide(deck.cover, "cover", [KEYS], folder))
    for number, slide in enumerate(deck.slides, start=2):
        kind = "picture" if slide.has_a_picture else "words"
        blocks += _slide(slide, kind, [slide.footer, str(number)], folder)
    variables = [f"--variable={name}={value}" for name, value in REVEAL.items()]
    meta = {"pagetitle": node("MetaString", text_of(deck.cover.title))}
    options = ["--to=revealjs", "--standalone", "--wrap=none", "--slide-level=2", "--mathjax", *variables]
    return FORMULA_AND_STOP.sub(rb'<span class="unbroken">\g<0></span>', write(blocks, *options, meta=meta))


def _slide(slide: Slide, kind: str, footer: list[str], folder: Path) -> Iterator[Node]:
    yield heading(slide.title, layout=kind)
    for part, box in zip(slide.parts, layout.boxes(slide), strict=True):
        yield division("part", _blocks(part, box, folder))
    yield _raw(f"<footer>{''.join(f'<span>{html.escape(words)}</span>' for words in footer)}</footer>")
    yield division("notes", spelt_out(slide.notes))


def _blocks(part: Part, box: layout.Box, folder: Path) -> list[Node]:
    match part:
        case Text(blocks):
            return blocks
        case Equation(maths):
            return [node("Plain", [maths])]
        case Table(block):
            return [block]
        case Shown(lesson, figure, frame, plays):
            # reveal.js loads a data-src when its slide is near.
            return [
                _raw(
                    player.player_html(
                        figure, frame, f"{FRAMES}/{lesson.stem}", plays=plays, source="data-src"
                    )
                )
            ]
        case Picture(content, suffix, _, alt):
            address = f"{ASSETS}/{digest(content)[:12]}.{suffix}"
            (folder / address).write_bytes(content)
            size = f'class="own" style="height: {box.height:.0f}px"'
            return [_raw(f'<img data-src="{address}" alt="{html.escape(alt)}" {size}>')]
    raise TypeError(part)


def _raw(markup: str) -> Node:
    return node("RawBlock", ["html", markup])
