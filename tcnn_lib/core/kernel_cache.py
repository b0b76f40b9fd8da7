"""numba's cache of compiled code, made safe to lose: whatever is wrong with it, the kernel compiles again.

numba has no public way to choose a cache, so this file alone uses its private names.
"""

import hashlib
import pickle
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from numba.core.caching import CompileResultCacheImpl, FunctionCache
from numba.core.serialize import dumps

LIBRARY = Path(__file__).parents[1]


def cached(compiled: Any, function: Callable[..., Any]) -> Any:
    with suppress(RuntimeError):  # no folder is writable, so every process compiles for itself
        compiled._cache = _ForgivingCache(function)
    return compiled


class _WithChecksum(CompileResultCacheImpl):
    """Damaged machine code would load, and then crash or miscount. zlib notices the damage."""

    def reduce(self, result: Any) -> bytes:
        return zlib.compress(dumps(super().reduce(result)), level=1)

    def rebuild(self, context: Any, packed: bytes) -> Any:
        return super().rebuild(context, pickle.loads(zlib.decompress(packed)))


class _ForgivingCache(FunctionCache):
    _impl_class: Any = _WithChecksum

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        # numba watches only a kernel's own file. After an upgrade it would keep the old code of those it calls.
        self._cache_file._source_stamp = (self._cache_file._source_stamp, _digest_of_all_kernels())

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            return super().load_overload(signature, context)
        except Exception:  # a damaged pickle can raise anything
            try:
                self.flush()
            except OSError:
                self.disable()
            return None

    def save_overload(self, signature: Any, result: Any) -> None:
        with suppress(OSError):  # such as a full disk
            super().save_overload(signature, result)


@cache
def _digest_of_all_kernels() -> bytes:
    sources = (path.read_bytes() for path in sorted(LIBRARY.rglob("*.py")))
    kernels = (source for source in sources if b"core.compiling" in source or b"numba" in source)
    return hashlib.sha256(b"".join(kernels)).digest()
