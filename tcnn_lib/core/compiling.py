"""How the course's inner loops are compiled. They release the interpreter's lock, so threads can share them."""

from typing import Any

import numba

kernel = numba.njit(cache=True, nogil=True, error_model="numpy")
inlined = numba.njit(inline="always", error_model="numpy")
# For a kernel that is called millions of times and makes no array. Counting references to the arrays that it is
# handed would cost more than its work.
_UNCOUNTED: dict[str, Any] = {"_nrt": False}
light = numba.njit(cache=True, nogil=True, error_model="numpy", **_UNCOUNTED)
