"""Problems on a networkx graph: the largest cut, a colouring and the largest clique, each with a baseline."""

from tcnn_lib.graphs import solving  # noqa: F401  (tells `solve` what suits a cut)
from tcnn_lib.graphs.baselines import DSatur, GreedyClique, OneFlip
from tcnn_lib.graphs.files import read
from tcnn_lib.graphs.problems import Clique, Colouring, Labelling, MaxCut

__all__ = ["Clique", "Colouring", "DSatur", "GreedyClique", "Labelling", "MaxCut", "OneFlip", "read"]
