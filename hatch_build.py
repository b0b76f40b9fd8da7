"""Stop an install on a Python that has no wheels. pip would compile NumPy for minutes before it said so."""

import runpy
from pathlib import Path
from typing import Any

from hatchling.metadata.plugin.interface import MetadataHookInterface


class RequireSupportedPython(MetadataHookInterface):
    def update(self, metadata: dict[str, Any]) -> None:
        if problem := runpy.run_path(str(Path(self.root, "tcnn_tools", "systems.py")))["python_problem"]():
            raise SystemExit(problem)
