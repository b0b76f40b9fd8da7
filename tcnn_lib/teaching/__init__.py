"""The checks of the lessons' exercises and homework. Jupyter's settings are in the folder `jupyter`."""

from tcnn_lib.teaching.examples import check_example, check_rules
from tcnn_lib.teaching.exercises import check

__all__ = ["check", "check_example", "check_rules"]
