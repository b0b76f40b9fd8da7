"""What every problem and method shares: energies, `solve`, its results, and seeded parallel work."""

import ctypes.util
import sys

# numba needs Microsoft's C++ library, which a new Windows lacks and Python does not bring. scikit-learn loads its own copy.
if sys.platform == "win32" and not ctypes.util.find_library("msvcp140"):
    import sklearn  # noqa: F401
