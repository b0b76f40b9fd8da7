"""Drawing. Each function takes data and an optional `ax`, and computes no science."""

from tcnn_lib.plots import diagrams
from tcnn_lib.plots.canvas import figure, show
from tcnn_lib.plots.charts import distributions, dots, histogram, lines
from tcnn_lib.plots.estimates import bands, bars, coverage, strips
from tcnn_lib.plots.graphs import labelling
from tcnn_lib.plots.orbits import cobweb, density, zooms
from tcnn_lib.plots.planes import flow, heatmap, landscape, picture_rows, pictures, regions
from tcnn_lib.plots.puzzles import sudoku_grid
from tcnn_lib.plots.shops import cost_tree, shop_frame, shop_matrix
from tcnn_lib.plots.style import BLUE, GREEN, GREY, ORANGE, PURPLE, RED
from tcnn_lib.plots.timetables import gantt
from tcnn_lib.plots.tours import energy_history, legs, network_frame, neuron_grid, tour

__all__ = [
    "BLUE",
    "GREEN",
    "GREY",
    "ORANGE",
    "PURPLE",
    "RED",
    "bands",
    "bars",
    "cobweb",
    "cost_tree",
    "coverage",
    "gantt",
    "shop_frame",
    "shop_matrix",
    "density",
    "diagrams",
    "distributions",
    "dots",
    "energy_history",
    "figure",
    "flow",
    "heatmap",
    "histogram",
    "labelling",
    "landscape",
    "legs",
    "lines",
    "network_frame",
    "neuron_grid",
    "picture_rows",
    "pictures",
    "regions",
    "show",
    "strips",
    "sudoku_grid",
    "tour",
    "zooms",
]
