"""The travelling salesman: cities, files, the network's encoding, and methods to compare it with."""

from tcnn_lib.tsp.baselines import NearestNeighbour, TwoOpt
from tcnn_lib.tsp.chaotic import ChaoticTwoOpt
from tcnn_lib.tsp.cities import Cities, Tour
from tcnn_lib.tsp.encoding import decode, encode, encode_1985, tour_lengths
from tcnn_lib.tsp.exact import Exact
from tcnn_lib.tsp.examples import airports, four_cities, random_airports, random_cities, ten_cities
from tcnn_lib.tsp.files import read, read_tour, write_route, write_tour
from tcnn_lib.tsp.genetic import Genetic
from tcnn_lib.tsp.rivals import AnnealedTwoOpt, RestartedTwoOpt, TabuTwoOpt
from tcnn_lib.tsp.softassign import SoftAssign
from tcnn_lib.tsp.solving import contest, solve

__all__ = [
    "AnnealedTwoOpt",
    "ChaoticTwoOpt",
    "Cities",
    "Genetic",
    "RestartedTwoOpt",
    "SoftAssign",
    "TabuTwoOpt",
    "contest",
    "random_airports",
    "Exact",
    "NearestNeighbour",
    "Tour",
    "TwoOpt",
    "airports",
    "decode",
    "encode",
    "encode_1985",
    "four_cities",
    "random_cities",
    "read",
    "read_tour",
    "solve",
    "ten_cities",
    "tour_lengths",
    "write_route",
    "write_tour",
]
