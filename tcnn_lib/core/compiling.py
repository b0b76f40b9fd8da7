"""How the course's inner loops are compiled. They release the interpreter's lock, so threads can share them."""

import numba

kernel = numba.njit(cache=True, nogil=True, error_model="numpy")
inlined = numba.njit(inline="always", error_model="numpy")
