"""The program inside the sandbox. It runs a student's cells and calls their functions, and sees no test.

Requests are pickled, because they come from the grader. Replies are JSON, because they do not.
"""

import inspect
import json
import os
import pickle
import sys
from typing import Any

import numpy as np
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config


class _Notebook:
    """Remembers the variables that each function was defined among, since later cells may reuse their names."""

    def __init__(self, shell: InteractiveShell) -> None:
        self.shell = shell
        self.surroundings: dict[str, dict[str, Any]] = {}

    def run(self, cell: str) -> None:
        before = dict(self.shell.user_ns)
        result = self.shell.run_cell(cell)
        after = dict(self.shell.user_ns)
        for name, value in after.items():
            if inspect.isfunction(value) and value is not before.get(name):
                self.surroundings[name] = after
        result.raise_error()

    def call(self, name: str, as_defined: bool, arguments: Any) -> Any:
        variables = self.shell.user_ns
        latest = dict(variables)
        if as_defined:
            variables.update(self.surroundings.get(name, {}))
        try:
            return variables.get(name, lambda *_: None)(*arguments)
        finally:
            variables.update(latest)


def main() -> None:
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "w")
    for stream in range(3):  # input() meets the end of a file, and print() goes nowhere
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (int(sys.argv[1]),) * 2)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    shell = InteractiveShell.instance(config=Config({"HistoryManager": {"enabled": False}}))
    shell.enable_gui = lambda gui=None: None  # type: ignore[method-assign]  # so that %matplotlib works
    notebook = _Notebook(shell)

    while True:
        name, request = pickle.load(requests)
        try:
            if name is None:
                notebook.run(request)
                reply = json.dumps({})
            else:
                reply = json.dumps({"value": notebook.call(name, *request)}, default=_plain)
        except NotImplementedError:
            reply = json.dumps({})
        except BaseException as error:
            reply = json.dumps({"error": f"{type(error).__name__}: {error}"[:300]})
        print(reply, file=replies, flush=True)


def _plain(value: Any) -> Any:
    if value is Ellipsis:
        return None
    if isinstance(value, np.generic):
        return value.item()
    if np.ndim(value) or isinstance(value, np.ndarray):
        return np.asarray(value).tolist()
    raise TypeError(f"return numbers, not a {type(value).__name__}")


if __name__ == "__main__":
    main()
