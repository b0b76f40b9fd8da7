"""A lesson's exercises, as its cells print them."""

import ast
import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

CODE_BLOCK = re.compile(r"```python\n(.*?)```", re.DOTALL)


class Printed(NamedTuple):
    """An exercise is three cells: the question, the stub, and the folded hint and solution."""

    name: str
    tags: list[str]
    question: str
    stub: str
    solution: str

    @property
    def solved(self) -> str:
        """The exercise's cell, with the solution in place of its function."""
        (function,) = (part for part in ast.parse(self.stub).body if getattr(part, "name", "") == self.name)
        lines = self.stub.splitlines()
        return "\n".join([*lines[: function.lineno - 1], self.solution, *lines[function.end_lineno :]])


def exercises_in(cells: Sequence[Any]) -> Iterator[Printed]:
    for before, stub, after in zip(cells, cells[1:], cells[2:], strict=False):
        if "exercise" in (tags := stub.metadata.get("tags", [])):
            hint, _, solution = after.source.partition("<summary>Solution</summary>")
            name, code = re.search(r"^check\((\w+)", stub.source, re.MULTILINE), CODE_BLOCK.search(solution)
            if not (name and code and "<summary>Hint</summary>" in hint):
                raise ValueError(f"this exercise lacks its check, its hint or its solution:\n{stub.source}")
            yield Printed(name[1], tags, before.source, stub.source, code[1])
