"""Pandoc's tree of a document. A node is {"t": its type, "c": its content}."""

import copy
import json
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import Any

from tcnn_tools import pandoc

Node = dict[str, Any]

# From the spaces that pandoc puts inside a formula, to those at which no line ends.
UNBREAKABLE = str.maketrans("\u2004\u2005\u2006", "\u00a0\u00a0\u202f")
SMALL = {
    "Subscript": dict(zip("0123456789aeijkmnptx", "₀₁₂₃₄₅₆₇₈₉ₐₑᵢⱼₖₘₙₚₜₓ", strict=True)),
    "Superscript": dict(zip("0123456789in", "⁰¹²³⁴⁵⁶⁷⁸⁹ⁱⁿ", strict=True)),
}


def node(kind: str, content: Any) -> Node:
    return {"t": kind, "c": content}


def heading(words: Sequence[Node], **attributes: str) -> Node:
    return node("Header", [2, ["", [], list(attributes.items())], words])


def division(name: str, blocks: Sequence[Node]) -> Node:
    return node("Div", [["", [name], []], blocks])


def parse(text: str, form: str = pandoc.MARKDOWN) -> Node:
    # Slides may share a title, and so get no identifiers from their titles.
    return json.loads(pandoc.convert(text, f"--from={form}-auto_identifiers", "--to=json"))


def write(
    blocks: Sequence[Node], *options: str, meta: Mapping[str, Node] | None = None, strict: bool = True
) -> bytes:
    document = {"pandoc-api-version": _version(), "meta": meta or {}, "blocks": blocks}
    return pandoc.convert(json.dumps(document), "--from=json", *options, strict=strict)


@cache
def _version() -> list[int]:
    return parse("")["pandoc-api-version"]


def nodes_in(tree: Any, *kinds: str) -> Iterator[Node]:
    """In the order of the text. A node that is found is not searched further."""
    if isinstance(tree, dict) and tree.get("t") in kinds:
        yield tree
    elif isinstance(tree, dict | list | tuple):
        for branch in tree.values() if isinstance(tree, dict) else tree:
            yield from nodes_in(branch, *kinds)


def text_of(tree: Any) -> str:
    def words(leaf: Node) -> str:
        content = leaf.get("c", " ")
        return (
            text_of(leaf["spelt"]) if "spelt" in leaf else content if isinstance(content, str) else content[1]
        )

    return "".join(
        map(words, nodes_in(tree, "Str", "MetaString", "Space", "SoftBreak", "LineBreak", "Code", "Math"))
    )


def add_spellings(tree: Any) -> None:
    """Under "spelt", give each formula in a sentence its form in italics, indices and signs. A fraction has none.

    A speaker's view typesets no maths, and LibreOffice drops a formula that shares its box with words.
    """
    formulas = [each for each in nodes_in(tree, "Math") if each["c"][0]["t"] == "InlineMath"]
    page = write([node("Para", [each]) for each in formulas], "--to=html", "--wrap=none", strict=False)
    unbroken = page.decode().translate(UNBREAKABLE)
    for formula, spelling in zip(formulas, parse(unbroken, "html")["blocks"], strict=True):
        if not text_of(spelling).startswith("$") and _flatten_indices(spelling):
            formula["spelt"] = spelling["c"]


def _flatten_indices(spelling: Node) -> bool:
    """Text has one level of index. A second needs Unicode's small letters, so return whether there are such."""
    for index in nodes_in(spelling, "Subscript", "Superscript"):
        if text_of(index) == "′":  # which is raised already, and would touch an italic letter
            index.update(node("Str", "\N{NARROW NO-BREAK SPACE}′"))
        for inner in nodes_in(index["c"], "Subscript", "Superscript"):
            small = SMALL[inner["t"]]
            if not set(text_of(inner)) <= set(small):
                return False
            inner.update(node("Str", "".join(small[letter] for letter in text_of(inner))))
    return True


def spelt_out(tree: Any) -> Any:
    """A copy that uses those spellings. They are marked as small capitals, which a format can give a look of its own."""
    tree = copy.deepcopy(tree)
    for formula in nodes_in(tree, "Math"):
        if "spelt" in formula:
            formula.update(node("SmallCaps", formula.pop("spelt")))
    return tree
