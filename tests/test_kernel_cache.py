"""Whatever happens to numba's cache, a kernel gives the right answer."""

import errno
import importlib.util
import sys

import numba
import pytest
from numba.core import caching

from tcnn_lib.core import kernel_cache

SOURCE = """
from tcnn_lib.core.compiling import kernel

@kernel
def triple(x):
    return 3 * x
"""


@pytest.fixture
def library(tmp_path, monkeypatch):
    """A folder that stands in for the library. Each call imports a file of it afresh, as a new process would."""
    monkeypatch.setattr(numba.config, "CACHE_DIR", "")
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    monkeypatch.setattr(kernel_cache, "LIBRARY", tmp_path)
    monkeypatch.setattr(
        kernel_cache, "_digest_of_all_kernels", kernel_cache._digest_of_all_kernels.__wrapped__
    )

    def load(name="tripling", source=SOURCE):
        path = tmp_path / f"{name}.py"
        if not path.exists() or path.read_text("utf-8") != source:  # an older numba goes by the file's date
            path.write_text(source, "utf-8")
        spec = importlib.util.spec_from_file_location(name, path)
        monkeypatch.setitem(sys.modules, name, importlib.util.module_from_spec(spec))
        spec.loader.exec_module(sys.modules[name])
        return sys.modules[name]

    return load


def answer_and_whether_cached(module):
    return module.triple(14), bool(module.triple.stats.cache_hits)


DAMAGES = {
    "emptied": lambda content: b"",
    "cut short": lambda content: content[: len(content) // 2],
    "zeroed": lambda content: bytes(len(content)),
    "a hole in the middle": lambda content: (
        content[: len(content) // 2] + bytes(64) + content[len(content) // 2 + 64 :]
    ),
}


@pytest.mark.parametrize("damage", DAMAGES)
@pytest.mark.parametrize("suffix", [".nbi", ".nbc"])
def test_a_damaged_cache_is_compiled_again_and_mended(library, tmp_path, suffix, damage):
    assert answer_and_whether_cached(library()) == (42, False)
    (path,) = tmp_path.rglob(f"*{suffix}")
    path.write_bytes(DAMAGES[damage](path.read_bytes()))
    assert answer_and_whether_cached(library()) == (42, False)
    assert answer_and_whether_cached(library()) == (42, True)


def refuse(*_):
    raise OSError(errno.ENOSPC, "No space left on device")


def test_with_no_writable_folder_a_kernel_compiles_each_time(library, monkeypatch):
    monkeypatch.setattr(caching._CacheLocator, "ensure_cache_path", refuse)
    assert [answer_and_whether_cached(library()) for _ in range(2)] == [(42, False)] * 2


def test_a_full_disk_costs_only_the_cache_even_if_it_is_damaged(library, tmp_path, monkeypatch):
    library().triple(1)
    monkeypatch.setattr(caching.IndexDataCacheFile, "_open_for_write", refuse)
    assert library().triple(0.5) == 1.5
    next(tmp_path.rglob("*.nbi")).write_bytes(b"")
    assert answer_and_whether_cached(library()) == (42, False)


def test_a_kernel_follows_an_upgrade_of_one_that_it_calls(library):
    caller = "import tripling\n" + SOURCE.replace("3 * x", "tripling.triple(x) + 1")
    library()
    assert library("caller", caller).triple(10) == 31
    library(source=SOURCE.replace("3 * x", "4 * x"))
    assert library("caller", caller).triple(10) == 41
