"""A deck, whatever it will be shown with."""

import re
from dataclasses import dataclass, field, replace
from pathlib import Path

from tcnn_tools.frames.figures import Figure, Frame
from tcnn_tools.slides.equations import Size
from tcnn_tools.slides.markup import Node, text_of

MINUTES = re.compile(r"(\d+(?:\.\d+)?) minutes?\b")


@dataclass
class Text:
    """Paragraphs, lists and code."""

    blocks: list[Node]


@dataclass
class Equation:
    maths: Node
    size: Size


@dataclass
class Table:
    block: Node

    @property
    def rows(self) -> list[list[str]]:
        *_, (_, head), bodies, _ = self.block["c"]
        rows = [*head, *(row for body in bodies for row in body[3])]
        return [[text_of(cell[4]) for cell in cells] for _, cells in rows]


@dataclass
class Picture:
    """A file of the lecturer's own. `shape` is its width over its height."""

    content: bytes
    suffix: str
    shape: float
    alt: str


@dataclass
class Named:
    """A lesson's figure, as a deck asks for it."""

    lesson: Path
    name: str
    settings: dict[str, str]


@dataclass
class Shown:
    """That figure, once it has been found. A film `plays` unless the deck names one of its moments."""

    lesson: Path
    figure: Figure
    frame: Frame
    plays: bool


Part = Text | Equation | Table | Picture | Named | Shown


@dataclass(frozen=True)
class Section:
    number: int
    name: str

    def __str__(self) -> str:
        return f"{self.number}. {self.name}" if self.name else ""


OPENING = Section(0, "")


@dataclass
class Slide:
    title: list[Node]
    section: Section
    parts: list[Part] = field(default_factory=list)
    notes: list[Node] = field(default_factory=list)
    is_cover: bool = False

    @property
    def minutes(self) -> float:
        """What its notes begin with."""
        found = MINUTES.match(text_of(self.notes))
        return float(found[1]) if found else 0

    @property
    def footer(self) -> str:
        """Its section, unless it asks a question, which the section's name might answer."""
        return "" if text_of(self.title).endswith(("?", "？")) else str(self.section)

    @property
    def has_a_picture(self) -> bool:
        return any(isinstance(part, Picture | Named | Shown) for part in self.parts)

    def __str__(self) -> str:
        return f"the slide '{text_of(self.title)}'"


@dataclass
class Deck:
    """`cover` is the title slide, whose text is the subtitle. `name` is for the files that are built."""

    source: Path
    name: str
    cover: Slide
    slides: list[Slide]

    @property
    def sections(self) -> dict[Section, float]:
        """With their minutes."""
        sections = dict.fromkeys(slide.section for slide in self.slides)
        return {
            each: sum(slide.minutes for slide in self.slides if slide.section == each) for each in sections
        }

    @property
    def lessons(self) -> list[Path]:
        """Those whose figures it names."""
        return sorted(
            {part.lesson for slide in self.slides for part in slide.parts if isinstance(part, Named)}
        )

    def only(self, numbers: set[int]) -> "Deck":
        known = [section.number for section in self.sections]
        if unknown := numbers - set(known):
            raise ValueError(
                f"{self.source.name} has no section {min(unknown)}. It has: {', '.join(map(str, known))}"
            )
        name = "_".join([self.name, "sections", *map(str, sorted(numbers))])
        return replace(
            self, name=name, slides=[slide for slide in self.slides if slide.section.number in numbers]
        )
