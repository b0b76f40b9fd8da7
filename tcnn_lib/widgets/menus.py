"""Menus for the arguments of a reader: columns, sheet, decimal mark and encoding."""

from collections.abc import Callable, Mapping
from typing import Any

import ipywidgets as ui

from tcnn_lib.files.source import ENCODINGS, Reading

AUTOMATIC, NO_COLUMN = object(), object()  # a menu takes None for nothing selected
MARKS = {"a point, as in 0.5": ".", "a comma, as in 0,5": ","}
MORE_ENCODINGS = {
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1256": "Arabic",
    "cp950": "Big5",
    "cp932": "Japanese",
    "cp949": "Korean",
}


class ReadingMenus(ui.Accordion):
    def __init__(self, read_again: Callable[[], None]) -> None:
        self._bar = ui.HBox(layout={"flex_flow": "row wrap"})
        self.button = ui.Button(description="Read again")
        self.button.on_click(lambda _: read_again())
        super().__init__(
            [ui.VBox([self._bar, self.button])], titles=["Choose the columns, or how to read the file"]
        )
        self.reset({})

    def reset(self, choices: Mapping[str, Any]) -> None:
        """Hide the menus, holding these choices until `offer` knows what else there is."""
        columns = {
            role: NO_COLUMN if each is None else each for role, each in choices.get("columns", {}).items()
        }
        self.columns = {role: ui.Dropdown(options=[choice]) for role, choice in columns.items()}
        self.options = {
            name: ui.Dropdown(options=[choice]) for name, choice in choices.items() if name != "columns"
        }
        self.selected_index: int | None = None
        self.layout.display = "none"

    def choices(self) -> dict[str, Any]:
        """The arguments for `read`."""
        columns = {
            role: None if choice is NO_COLUMN else choice for role, choice in _chosen(self.columns).items()
        }
        return ({"columns": columns} if columns else {}) | _chosen(self.options)

    def offer(self, reading: Reading, *, unfold: bool) -> None:
        """The choices that this file has. What the reader chose stays chosen, if it is still there."""
        numbered = {
            f"{n}: {heading[:40]}" if heading else f"column {n}": n for n, heading in reading.headings.items()
        }
        columns = {label: reading.choice(column) for label, column in numbered.items()}
        found = {role: reading.label(column) for role, column in reading.columns.items()}
        if reading.roles:
            self.columns = {
                role: _menu(
                    role, found.get(role, ""), columns | {"no column": NO_COLUMN}, self.columns.get(role)
                )
                for role in reading.roles
            }
        options: dict[str, tuple[str, Mapping[str, Any]]] = {"decimal": (reading.decimal, MARKS)}
        if reading.sheets:
            options["sheet"] = reading.sheet, {name: name for name in reading.sheets}
        else:
            options["encoding"] = (
                reading.encoding,
                {name: code for code, name in (ENCODINGS | MORE_ENCODINGS).items()},
            )
        self.options = {
            name: _menu(name, *option, self.options.get(name)) for name, option in options.items()
        }
        self._bar.children = [*self.columns.values(), *self.options.values()]
        self.layout.display = None
        if unfold and (reading.roles or reading.sheets):
            self.selected_index = 0


def _chosen(menus: Mapping[str, ui.Dropdown]) -> dict[str, Any]:
    return {name: menu.value for name, menu in menus.items() if menu.value is not AUTOMATIC}


def _menu(name: str, found: str, options: Mapping[str, Any], before: ui.Dropdown | None) -> ui.Dropdown:
    value = before.value if before and before.value in options.values() else AUTOMATIC
    automatic = f"automatic: {found}" if found and value is AUTOMATIC else "automatic"
    return ui.Dropdown(
        options=[(automatic, AUTOMATIC), *options.items()], value=value, description=name.replace("_", "/")
    )
