"""Reading graphs: the DIMACS and Gset layouts, and a table with a row per edge."""

import re
from collections.abc import Hashable, Iterable, Sequence
from itertools import dropwhile, islice
from pathlib import Path

import networkx as nx
import numpy as np

from tcnn_lib.files.saving import without_guard
from tcnn_lib.files.tables import (
    FAILED_NUMBER,
    SEPARATORS,
    Row,
    count_numbers,
    file_lines,
    headed,
    is_number,
    name_key,
    read_numbers,
    split_rows,
)

MAX_NODES, MAX_EDGES = 100_000, 1_000_000
MAX_TITLE_ROWS = 50
HEADINGS = {
    "source": "source from node1 nodea vertex1 start origin u i von 起点 源 节点1",
    "target": "target to node2 nodeb vertex2 end destination v j nach 终点 目标 节点2",
    "weight": "weight weights w gewicht 权重 权值",
}
WHOLE = re.compile(r"-?(0|[1-9]\d*)([.,]0)?")
ADD_A_HEADER = "put the header source,target above the edges, or source,target,weight"


def read(path: str | Path, *, content: bytes | None = None) -> nx.Graph:
    """A networkx graph from a DIMACS file, a Gset file, or a CSV with a row per edge.

    Nodes keep the numbers or names that the file gives them. An edge with a weight has the attribute "weight".
    Pass `content` for an upload that is not on disk: `path` then only names it in messages.
    """
    with file_lines(path, content) as lines:
        if len(lines) > 2 * MAX_EDGES + MAX_NODES:  # some files list each edge twice
            raise ValueError(f"the file has {len(lines):,} lines, and the limit is {MAX_EDGES:,} edges")
        if re.match(r"\s*(<|\{|\*(vertices|network)|graph\s*\[)", lines[0], re.I) or lines[
            0
        ].rstrip().endswith("}"):
            raise ValueError(
                "line 1: this is no DIMACS, Gset or CSV file. networkx reads others: try read_edgelist, "
                "read_graphml, read_gml or read_pajek"
            )
        if any(re.match(r"\s*(p\s+(edges?|col)\b|e\s+\d+\s+\d)", line, re.I) for line in lines):
            return _dimacs([Row(n, line.split()) for n, line in enumerate(lines, start=1) if line.strip()])
        rows = _table(["" if re.match(r"\s*[#%]\s", line) else line for line in lines])
        return _with_header(rows) or _without_header(rows, lines)


def _dimacs(rows: list[Row]) -> nx.Graph:
    sizes, edges = None, []
    for line, (kind, *rest) in rows:
        if kind.lower() == "p" and sizes is None:
            sizes = Row(line, rest[1:3])
        elif kind.lower() == "e" and sizes is not None:
            edges.append(Row(line, rest))
        elif not kind.lower().startswith("c") and (sizes is not None or kind.lower() == "e"):
            wanted = "e NODE NODE" if sizes else "p edge NODES EDGES"
            raise ValueError(
                f"line {line}: expected '{wanted}', and found a line that starts with {kind[:20]!r}"
            )
    assert sizes is not None  # or the first edge would have been refused
    return _numbered(sizes, edges)


def _numbered(sizes: Row, edges: list[Row]) -> nx.Graph:
    """Nodes 1 to n, and as many edges as the line of sizes promises."""
    nodes = _whole(sizes, 0, "the number of nodes", 1, MAX_NODES)
    promised = _whole(sizes, 1, "the number of edges", 0, 2 * MAX_EDGES)
    _require_width(edges)
    ends = [[_whole(row, end, "a node", 1, nodes) for end in (0, 1)] for row in edges]
    graph = _graph(range(1, nodes + 1), edges, ends)
    if promised not in (len(edges), graph.number_of_edges()):
        raise ValueError(
            f"line {sizes.line} promises {promised:,} edges, but {len(edges):,} follow, up to line "
            f"{(edges or [sizes])[-1].line}: is the file cut short, or the count wrong?"
        )
    return graph


def _table(lines: list[str]) -> list[Row]:
    """Among numbers a space may separate. Among names it does so only if nothing else will."""
    for numbers, separators in [(2, SEPARATORS), (0, SEPARATORS.replace(" ", "")), (0, " ")]:
        rows = list(split_rows(lines, numbers, separators))
        if 2 * sum(len(row.cells) > 1 and count_numbers(row) >= numbers for row in rows[-100:]) >= len(
            rows[-100:]
        ):
            break
    if not rows:
        raise ValueError("the file has no edges")
    return rows


def _with_header(rows: list[Row]) -> nx.Graph | None:
    for place, header in enumerate(islice(rows, MAX_TITLE_ROWS)):
        found, body = (
            {meaning: headed(header, words) for meaning, words in HEADINGS.items()},
            rows[place + 1 :],
        )
        body = [row for row in body if row.cells != header.cells]  # files that were joined repeat it
        ends = found["source"] + found["target"]
        if not found["source"] or not found["target"] or len(set(ends)) < 2:
            continue
        if _recurs([header.cells[end] for end in ends], rows[:place] + body):  # nodes that are called u and v
            continue
        for meaning, columns in found.items():
            if len(columns) > 1:
                clash = ", ".join(repr(header.cells[column]) for column in columns)
                raise ValueError(
                    f"line {header.line}: the columns {clash} all look like the {meaning}: keep one"
                )
        if not body:
            raise ValueError(f"line {header.line}: no edges follow the header")
        used = ends + found["weight"]
        for column in set(range(len(header.cells))) - {*used, *headed(header, "id no edge index 序号")}:
            if not found["weight"] and header.cells[column] and re.match(r"[-+.]?\d", body[0].cell(column)):
                raise ValueError(
                    f"line {header.line}: is {header.cells[column]!r} the weight? Call it weight, or remove it"
                )
        for row in body:
            if len(row.cells) > len(header.cells):
                raise ValueError(f"line {row.line} has more cells than the header")
        return _named([Row(row.line, [row.cell(column) for column in used]) for row in body], has_header=True)
    return None


def _without_header(rows: list[Row], lines: list[str]) -> nx.Graph:
    numeric = list(dropwhile(lambda row: not all(map(is_number, row.cells)), rows))
    if numeric and len(numeric[0].cells) == 2:
        first, *rest = numeric
        if all(len(row.cells) != 2 for row in rest[:1]) and (rest or _is_spaced(first, lines)):
            return _numbered(first, rest)
        if _is_spaced(first, lines) and _could_count(first.cells[0], rest):
            raise ValueError(
                f"line {first.line} may be an edge, or count the nodes and edges. If it is an edge, "
                f"{ADD_A_HEADER}. If not, give every edge a weight, as in a Gset file"
            )
    edges = list(dropwhile(lambda row: len(row.cells) == 1 and not is_number(row.cells[0]), rows)) or rows
    # pandas heads columns that have no names 0, 1, 2.
    could_be_header = edges[0].cells in (["0", "1"], ["0", "1", "2"]) or not all(
        map(is_number, edges[0].cells[:2])
    )
    if could_be_header and not _recurs(edges[0].cells[:2], edges[1:]):
        raise ValueError(
            f"line {edges[0].line} may be an edge, or a header that we do not know: {ADD_A_HEADER}"
        )
    _require_width(edges)
    cells = np.array([row.cells for row in edges[:4]])
    if cells.shape == (3, 3) and (cells == cells.T).all():
        raise ValueError(f"line {edges[0].line}: this may be a matrix. If its rows are edges, {ADD_A_HEADER}")
    return _named(edges, has_header=False)


def _is_spaced(row: Row, lines: list[str]) -> bool:
    return lines[row.line - 1].split() == row.cells


def _could_count(nodes: str, edges: list[Row]) -> bool:
    ends = [cell for row in edges for cell in row.cells[:2]]
    return all(cell.isdecimal() for cell in [nodes, *ends]) and max(map(int, ends)) <= int(nodes)


def _recurs(names: Sequence[str], rows: list[Row]) -> bool:
    keys = set(map(name_key, names))
    return any(name_key(cell) in keys for row in rows for cell in row.cells[:2])


def _named(edges: list[Row], *, has_header: bool) -> nx.Graph:
    """Whole numbers become numbers. Names that differ only in letter case or spacing are one node."""
    cells = [without_guard(cell) for row in edges for cell in row.cells[:2]]
    numbered = 2 * sum(map(is_number, cells)) > len(cells)
    for place, cell in enumerate(cells):
        line = edges[place // 2].line
        if not cell:
            raise ValueError(f"line {line}: a node is missing (an empty cell, or a truncated file)")
        if numbered and FAILED_NUMBER.fullmatch(cell):
            raise ValueError(f"line {line}: {cell[:20]!r} is not a node's number")
        if numbered and not has_header and not WHOLE.fullmatch(name_key(cell)):
            raise ValueError(
                f"line {line}: {cell[:20]!r} is not a node's number. If it is a name, {ADD_A_HEADER}"
            )
    nodes: list[Hashable]
    if all(WHOLE.fullmatch(name_key(cell)) for cell in cells):
        nodes = [int(re.split("[.,]", name_key(cell))[0]) for cell in cells]
    else:
        spelling = {name_key(cell): cell for cell in reversed(cells)}
        nodes = [spelling[name_key(cell)] for cell in cells]
    return _graph(nodes, edges, zip(nodes[::2], nodes[1::2], strict=True))


def _graph(nodes: Iterable[Hashable], edges: list[Row], ends: Iterable[Sequence[Hashable]]) -> nx.Graph:
    """An edge that is listed again, either way round, is the same edge."""
    graph = nx.Graph()
    graph.add_nodes_from(nodes)
    if len(graph) > MAX_NODES:
        raise ValueError(f"{len(graph):,} nodes are too many: the limit is {MAX_NODES:,}")
    weights = read_numbers([Row(row.line, row.cells[2:]) for row in edges])
    for row, (a, b), weight in zip(edges, ends, weights, strict=True):
        attributes = {"weight": weight[0]} if weight else {}
        if graph.get_edge_data(a, b, attributes) != attributes:
            raise ValueError(
                f"line {row.line}: the edge from {a!r} to {b!r} came before, with another weight"
            )
        graph.add_edge(a, b, **attributes)
    if graph.number_of_edges() > MAX_EDGES:
        raise ValueError(f"{graph.number_of_edges():,} edges are too many: the limit is {MAX_EDGES:,}")
    return graph


def _require_width(edges: list[Row]) -> None:
    for row in edges:
        if len(row.cells) not in (2, 3):
            raise ValueError(
                f"line {row.line}: an edge is two nodes and perhaps a weight, not {row.cells[:5]}"
            )
        if len(row.cells) != len(edges[0].cells):
            raise ValueError(
                f"line {row.line}: either every edge has a weight or none, but see line {edges[0].line}"
            )


def _whole(row: Row, column: int, what: str, least: int, most: int) -> int:
    cell = row.cell(column)
    if not (cell.isdecimal() and len(cell) < 20 and least <= int(cell) <= most):
        raise ValueError(
            f"line {row.line}: {what} must be a whole number from {least} to {most:,}, not {cell[:20]!r}"
        )
    return int(cell)
