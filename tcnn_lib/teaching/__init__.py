"""The checks of the lessons' exercises and homework. Jupyter's settings are in the folder `jupyter`."""

from tcnn_lib.teaching.exercises import check
from tcnn_lib.teaching.feedback import check_example, check_rules

__all__ = ["check", "check_example", "check_rules"]
