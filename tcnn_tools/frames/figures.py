"""What is known about a figure once its lesson has run: its controls, and which of their settings have a picture."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import product
from typing import Any, Literal

# In the pixels of a slide of 1280 x 720. A figure and its controls share ROOM.
WIDTH, ROOM, CONTROL_ROW = 1200, 500, 42
CONTROLS_IN_A_ROW = 2
MOST_FRAMES = 600
FRAMES_PER_SECOND = 20

Frame = tuple[int, ...]  # for each control, the number of its option


@dataclass
class Control:
    name: str
    label: str
    kind: Literal["slider", "menu", "timeline"]
    options: list[str]
    default: int

    def number_of(self, value: object) -> int:
        """0.5 finds the option 0.50, and House finds house."""
        for number, option in enumerate(self.options):
            if self._comparable(option) == self._comparable(value):
                return number
        raise ValueError(f"{self.name} cannot be {value}. It can be: {self.in_brief}")

    @property
    def in_brief(self) -> str:
        return ", ".join(
            [*self.options[:3], "...", self.options[-1]] if len(self.options) > 12 else self.options
        )

    def _comparable(self, value: object) -> object:
        text = str(value).strip().replace("−", "-").casefold()
        try:
            return text if self.kind == "menu" else float(text)
        except ValueError:
            return text


@dataclass
class Figure:
    """A still figure has no controls, and one frame.

    takes_input:  in its notebook the reader can also draw or type, which needs Python.
    """

    name: str
    alt: str
    controls: list[Control] = field(default_factory=list)
    takes_input: bool = False
    frames: list[Frame] = field(default_factory=list)
    height: int = 0

    @classmethod
    def from_json(cls, saved: Mapping[str, Any]) -> "Figure":
        controls = [Control(**control) for control in saved["controls"]]
        return cls(**{**saved, "controls": controls, "frames": list(map(tuple, saved["frames"]))})

    @property
    def timeline(self) -> Control | None:
        return next((control for control in self.controls if control.kind == "timeline"), None)

    @property
    def controls_height(self) -> int:
        return CONTROL_ROW * -(-len(self.controls) // CONTROLS_IN_A_ROW)

    def file(self, frame: Frame) -> str:
        return "-".join([self.name, *map(str, frame)]) + ".webp"

    def frame(self, settings: Mapping[str, object]) -> Frame:
        """A control that `settings` leaves out is where the lesson puts it."""
        self._require_controls(settings)
        return tuple(
            c.number_of(settings[c.name]) if c.name in settings else c.default for c in self.controls
        )

    def grid(self, choices: Mapping[str, Any]) -> list[Frame]:
        """Every combination of the values listed, or of "all" a control's values, at every moment of a film."""
        self._require_controls(choices)

        def numbers(control: Control) -> list[int]:
            if control.kind == "timeline" or choices.get(control.name) == "all":
                return list(range(len(control.options)))
            return [control.number_of(value) for value in choices.get(control.name, [])] or [control.default]

        return list(product(*map(numbers, self.controls)))

    def film_through(self, frame: Frame) -> list[Frame]:
        """The frames that differ from this one only in time. With no timeline, that is itself alone."""
        return self.grid(
            {c.name: [c.options[number]] for c, number in zip(self.controls, frame, strict=True)}
        )

    def _require_controls(self, names: Mapping[str, Any]) -> None:
        known = [control.name for control in self.controls]
        if unknown := [name for name in names if name not in known]:
            raise ValueError(f"{self.name} has no setting {unknown[0]}. It has: {', '.join(known) or 'none'}")
