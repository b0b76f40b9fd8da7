"""Reading graphs: the DIMACS and Gset layouts, and a table with a row per edge."""

import re
from collections.abc import Hashable, Iterable, Sequence
from itertools import dropwhile
from pathlib import Path

import networkx as nx
import numpy as np

from tcnn_lib.files.columns import Columns, Doubt, Role, counts_rows
from tcnn_lib.files.headers import holds_numbers
from tcnn_lib.files.numbers import FAILED_NUMBER, Row, decimal_mark, is_number
from tcnn_lib.files.saving import without_guard
from tcnn_lib.files.source import ColumnChoices, Source, opened
from tcnn_lib.files.tables import name_key, read_table, rows_of

MAX_NODES, MAX_EDGES, MAX_COLUMNS = 100_000, 1_000_000, 50
WHOLE = re.compile(r"-?(0|[1-9]\d*)([.,]0)?")
ADD_A_HEADER = "put the header source,target above the edges, or source,target,weight"
ENDS = ("source", "target")


def _could_be_the_weight(table: Columns, column: int) -> bool:
    is_id = re.fullmatch("(edge )?(id|no|index)?|edge|序号", table.words[column])
    return "weight" not in table.used and not is_id and holds_numbers(table.body[column])


ROLES = {
    "source": Role(
        r"(source|from|start|origin|von|起点|源)( (node|id|name|city))?|(node|vertex|节点) ?[1a]|u|i"
    ),
    "target": Role(
        r"(target|to|end|destination|nach|终点|目标)( (node|id|name|city))?|(node|vertex|节点) ?[2b]|v|j"
    ),
    "weight": Role(
        r"(edge )?(weights?|gewicht|权重|权值)( .*)?|w",
        doubts=[Doubt(_could_be_the_weight, "is {} the weight?")],
    ),
}


def read(
    path: str | Path,
    *,
    content: bytes | None = None,
    columns: ColumnChoices | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
    sheet: str | int | None = None,
) -> nx.Graph:
    """A networkx graph from a DIMACS file, a Gset file, or a CSV or a workbook with a row per edge.

    Nodes keep the numbers or names that the file gives them. An edge with a weight has the attribute "weight".
    `graph.reading` says how it was read. The options are those of `tsp.read`, and the keys of `columns`
    are source, target and weight.
    """
    with opened(path, content, columns, decimal, encoding, sheet) as source:
        graph = _parse(source)
        source.reading.notes.append(f"It has {len(graph):,} nodes and {graph.number_of_edges():,} edges.")
        graph.reading = source.reading  # not in graph.graph, or networkx could no longer save the graph
        return graph


def _parse(source: Source) -> nx.Graph:
    lines, most_lines = source.lines, 2 * MAX_EDGES + MAX_NODES  # some files list each edge twice
    if len(lines) > most_lines:
        raise ValueError(f"the file has {len(lines):,} lines, and the limit is {MAX_EDGES:,} edges")
    if lines and re.match(r"\s*(<|\{|\*(vertices|network)|graph\s*\[)|.*\}\s*$", lines[0], re.I):
        raise ValueError(
            "line 1: this is no DIMACS, Gset or CSV file. networkx reads others: try read_edgelist, "
            "read_graphml, read_gml or read_pajek"
        )
    if any(re.match(r"\s*(p\s+(edges?|col)\b|e\s+\d+\s+\d)", line, re.I) for line in lines):
        return _dimacs(
            source, [Row(n, line.split()) for n, line in enumerate(lines, start=1) if line.strip()]
        )
    source.lines = ["" if re.match(r"\s*[#%]\s", line) else line for line in lines]
    limit = f"the limit is {MAX_EDGES:,} edges and {MAX_COLUMNS} columns, and a matrix is not read"
    cells = read_table(source, most_rows=most_lines, most_columns=MAX_COLUMNS, limit=limit, numbers=2)
    table = Columns(cells, source, ROLES, ENDS)
    # Nodes may be called u and v.
    if source.columns or (table.known and not _recurs(list(cells.loc[table.known]), rows_of(table.body))):
        return _with_header(table)
    rows = rows_of(cells)
    for row in rows:
        while not row.cells[-1]:
            row.cells.pop()
    return _without_header(table, rows)


def _dimacs(source: Source, rows: list[Row]) -> nx.Graph:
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
    return _numbered(source, "DIMACS", sizes, edges)


def _numbered(source: Source, layout: str, sizes: Row, edges: list[Row]) -> nx.Graph:
    """Nodes 1 to n, and as many edges as the line of sizes promises."""
    nodes = _whole(sizes, 0, "the number of nodes", 1, MAX_NODES)
    promised = _whole(sizes, 1, "the number of edges", 0, 2 * MAX_EDGES)
    _require_width(edges)
    ends = [[_whole(row, end, "a node", 1, nodes) for end in (0, 1)] for row in edges]
    source.has_layout(f"the {layout} layout, with {nodes:,} nodes")
    source.decimal = source.decimal or decimal_mark(edges)  # these layouts never group thousands with a point
    graph = _graph(source, range(1, nodes + 1), edges, ends)
    if promised not in (len(edges), graph.number_of_edges()):
        raise ValueError(
            f"line {sizes.line} promises {promised:,} edges, but {len(edges):,} follow, up to line "
            f"{(edges or [sizes])[-1].line}: is the file cut short, or the count wrong?"
        )
    return graph


def _with_header(table: Columns) -> nx.Graph:
    if table.line and not table.known and not any(map(is_number, table.body.to_numpy()[:1].ravel())):
        table.refuse("this may be an edge, or a header", "Choose the columns by their headings")
    if table.body.empty:
        raise ValueError(f"line {table.line}: no edges follow the header")
    table.choose(ENDS, ["weight"])
    table.settle_doubts(["weight"])
    return _named(table.source, table.rows(*table.used), has_header=True)


def _without_header(table: Columns, rows: list[Row]) -> nx.Graph:
    source, is_spaced = table.source, table.reading.separator in (" ", "\t")
    numeric = list(dropwhile(lambda row: not all(map(is_number, row.cells)), rows))
    if numeric and len(numeric[0].cells) == 2:
        first, *rest = numeric
        if all(len(row.cells) != 2 for row in rest[:1]) and (rest or is_spaced):
            return _numbered(source, "Gset", first, rest)
        if is_spaced and _could_count(first.cells[0], rest):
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
        if table.line:
            table.refuse(
                "this may be an edge, or a header that we do not know",
                f"If it is an edge, {ADD_A_HEADER}",
                dict.fromkeys(ENDS, ...),
            )
        raise ValueError(
            f"line {edges[0].line} may be an edge, or a header that we do not know: {ADD_A_HEADER}"
        )
    _require_width(edges)
    cells = np.array([row.cells for row in edges[:4]])
    if cells.shape == (3, 3) and (cells == cells.T).all():
        raise ValueError(f"line {edges[0].line}: this may be a matrix. If its rows are edges, {ADD_A_HEADER}")
    if (
        min(cells.shape) == 3
        and counts_rows(row.cells[0] for row in edges)
        and all(WHOLE.fullmatch(row.cells[2]) for row in edges)
    ):
        raise ValueError(
            f"line {edges[0].line}: the first column may hold nodes, or count the rows: {ADD_A_HEADER}, or id,source,target"
        )
    source.has_layout(f"no header, and a row per edge: two nodes{' and a weight' * (cells.shape[1] == 3)}")
    return _named(source, edges, has_header=False)


def _could_count(nodes: str, edges: list[Row]) -> bool:
    ends = [cell for row in edges for cell in row.cells[:2]]
    return all(cell.isdecimal() for cell in [nodes, *ends]) and max(map(int, ends)) <= int(nodes)


def _recurs(names: Sequence[str], rows: list[Row]) -> bool:
    keys = set(map(name_key, names))
    return any(name_key(cell) in keys for row in rows for cell in row.cells[:2])


def _named(source: Source, edges: list[Row], *, has_header: bool) -> nx.Graph:
    """Whole numbers become numbers. Names that differ only in letter case or spacing are one node."""
    cells = [without_guard(cell) for row in edges for cell in row.cells[:2]]
    numbered = 2 * sum(map(is_number, cells)) > len(cells)
    for place, cell in enumerate(cells):
        line = edges[place // 2].line
        if not cell:
            raise ValueError(
                f"line {line}: a node is missing (an empty cell, or a truncated file). "
                "Each row needs two nodes, with the file's usual separator between them"
            )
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
        if merged := [(cell, node) for cell, node in zip(cells, nodes, strict=True) if cell != node]:
            source.reading.notes.append(
                "Names such as {!r} and {!r} were taken as one node.".format(*merged[0])
            )
    return _graph(source, nodes, edges, zip(nodes[::2], nodes[1::2], strict=True))


def _graph(
    source: Source, nodes: Iterable[Hashable], edges: list[Row], ends: Iterable[Sequence[Hashable]]
) -> nx.Graph:
    """An edge that is listed again, either way round, is the same edge."""
    graph = nx.Graph()
    graph.add_nodes_from(nodes)
    if len(graph) > MAX_NODES:
        raise ValueError(f"{len(graph):,} nodes are too many: the limit is {MAX_NODES:,}")
    weights = source.numbers([Row(row.line, row.cells[2:]) for row in edges])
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
    cell = "".join(row.cells[column : column + 1])
    if not (cell.isdecimal() and len(cell) < 20 and least <= int(cell) <= most):
        raise ValueError(
            f"line {row.line}: {what} must be a whole number from {least} to {most:,}, not {cell[:20]!r}"
        )
    return int(cell)
