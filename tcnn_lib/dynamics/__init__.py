"""Update rules that descend any `Energy`. They know nothing of the problem behind it."""

from tcnn_lib.dynamics import pilots  # noqa: F401  (tells `solve` how to choose a method)
from tcnn_lib.dynamics.adachi_aihara import AdachiAihara
from tcnn_lib.dynamics.as_written import minimise
from tcnn_lib.dynamics.base import Dynamics
from tcnn_lib.dynamics.bifurcation import SimulatedBifurcation
from tcnn_lib.dynamics.chen_aihara import ChenAihara, NoisyChenAihara, Nozawa
from tcnn_lib.dynamics.continuous import HopfieldTank, WangSmith
from tcnn_lib.dynamics.hayakawa import Hayakawa
from tcnn_lib.dynamics.inoue import Inoue
from tcnn_lib.dynamics.noise import first_noise
from tcnn_lib.dynamics.schedules import Fast, Geometric, Logarithmic
from tcnn_lib.dynamics.stochastic import Boltzmann, Cauchy, Gaussian, MeanField
from tcnn_lib.dynamics.yang_chen_huang import YangChenHuang

__all__ = [
    "AdachiAihara",
    "Boltzmann",
    "Cauchy",
    "ChenAihara",
    "Dynamics",
    "Fast",
    "Gaussian",
    "Geometric",
    "Hayakawa",
    "HopfieldTank",
    "Inoue",
    "Logarithmic",
    "MeanField",
    "NoisyChenAihara",
    "Nozawa",
    "SimulatedBifurcation",
    "WangSmith",
    "YangChenHuang",
    "first_noise",
    "minimise",
]
