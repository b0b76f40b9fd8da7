"""How the course's inner loops are compiled. They release the interpreter's lock, so threads can share them."""

from collections.abc import Callable
from typing import Any

import numba

from tcnn_lib.core.kernel_cache import cached

inlined = numba.njit(inline="always", error_model="numpy")


def kernel(function: Callable[..., Any], **options: Any) -> Any:
    """Compile at the first call, and keep the result for other processes."""
    return cached(numba.njit(nogil=True, error_model="numpy", **options)(function), function)


def light(function: Callable[..., Any]) -> Any:
    """For a kernel that is called millions of times and makes no array.

    Counting references to the arrays that it is handed would cost more than its work.
    """
    return kernel(function, _nrt=False)
