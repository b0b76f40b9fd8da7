"""Memories that are recalled by their content, and a machine that learns a distribution."""

from tcnn_lib.memory.dense import DenseMemory, attend
from tcnn_lib.memory.hopfield import HopfieldMemory, Recall
from tcnn_lib.memory.images import photographs, read_picture
from tcnn_lib.memory.patterns import corrupt, overlap, pictures, random_patterns
from tcnn_lib.memory.restricted import RestrictedMachine

__all__ = [
    "DenseMemory",
    "HopfieldMemory",
    "Recall",
    "RestrictedMachine",
    "attend",
    "corrupt",
    "overlap",
    "photographs",
    "pictures",
    "random_patterns",
    "read_picture",
]
