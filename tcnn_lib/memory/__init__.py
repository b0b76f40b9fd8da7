"""Memories that are recalled by their content."""

from tcnn_lib.memory.dense import DenseMemory, attend
from tcnn_lib.memory.hopfield import HopfieldMemory, Recall
from tcnn_lib.memory.images import photographs, read_picture
from tcnn_lib.memory.patterns import corrupt, overlap, pictures, random_patterns

__all__ = [
    "DenseMemory",
    "HopfieldMemory",
    "Recall",
    "attend",
    "corrupt",
    "overlap",
    "photographs",
    "pictures",
    "random_patterns",
    "read_picture",
]
