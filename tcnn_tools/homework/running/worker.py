"""The program inside the sandbox. It runs a student's statements and calls their functions, and sees no test.

Requests are pickled, because they come from the grader. Replies are JSON, because they do not.
"""

import __future__

import copy
import json
import os
import pickle
import random
import shutil
import sys
import traceback
from collections.abc import Iterable
from itertools import count
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

FILE_PREFIX = "statement_"


class Notebooks:
    """A namespace for each program, so that one answer's variables never meet another's."""

    def __init__(self) -> None:
        self.modules: dict[int, ModuleType] = {}
        self.numbers = count()

    def run(self, program: int, source: str) -> dict[str, Any]:
        path = Path(f"{FILE_PREFIX}{next(self.numbers)}.py").absolute()
        path.write_text(source, "utf-8")  # tracebacks and numba look for it
        flags = __future__.annotations.compiler_flag  # so that a type hint needs no import
        exec(compile(source, path, "exec", flags), self._variables(program))
        return {}

    def call(self, program: int, name: str, probe: Any, arguments: tuple[Any, ...]) -> dict[str, Any]:
        """The result, and the arguments that the call changed."""
        function, before = eval(name, self._variables(program)), copy.deepcopy(arguments)
        value = probe(function, *arguments) if probe else function(*arguments)
        changed = {
            number: new.bit_generator.state if isinstance(new, np.random.Generator) else new
            for number, (old, new) in enumerate(zip(before, arguments, strict=True))
            if isinstance(new, np.random.Generator)
            or (isinstance(new, np.ndarray | list) and not np.array_equal(old, new))
        }
        return {"changed": changed} | ({} if value is Ellipsis else {"value": value})

    def _variables(self, program: int) -> dict[str, Any]:
        if program not in self.modules:
            self.modules[program] = ModuleType("__main__")
            vars(self.modules[program]).update(input=lambda prompt="": "", display=print)
            # Even an answer that ignores its rng should get the same marks every time.
            random.seed(0)
            np.random.seed(0)  # noqa: NPY002
        sys.modules["__main__"] = self.modules[program]
        return vars(self.modules[program])


def serve() -> None:
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "w")
    for stream in range(3):  # print() goes nowhere
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (int(sys.argv[1]),) * 2)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    if kernels := sys.argv[2]:
        shutil.copytree(kernels, os.environ["NUMBA_CACHE_DIR"])
    sys.setrecursionlimit(3000)  # as in Jupyter
    notebooks = Notebooks()

    while True:
        action, arguments = pickle.load(requests)
        try:
            reply = json.dumps(getattr(notebooks, action)(*arguments), default=_plain)
        except BaseException as error:
            frames = [f for f in traceback.extract_tb(error.__traceback__) if FILE_PREFIX in f.filename]
            line = frames[-1].line if frames else ""
            reply = json.dumps({"error": type(error).__name__, "detail": str(error), "line": line})
        print(reply, file=replies, flush=True)


def _plain(value: Any) -> Any:
    """Any kind of number as Python's own, and any container of them as a list."""
    if hasattr(value, "toarray"):
        return value.toarray()
    if isinstance(value, np.integer | np.bool_):
        return value.item()
    if hasattr(value, "__array__") and not isinstance(value, np.generic):
        return np.asarray(value).tolist()
    if isinstance(value, Iterable):
        return list(value)
    try:
        number = complex(value)
    except TypeError:
        raise TypeError(f"return numbers, not a {type(value).__name__}") from None
    if abs(number.imag) > 1e-9:
        raise TypeError("the result has an imaginary part")
    return number.real
