"""Jupyter's settings for the course, under `tcnn start`, on Binder or on a hub. Jupyter runs this file.

It imports nothing of the course, which would cost every server the memory of a kernel.
"""

import os
import warnings
from pathlib import Path
from typing import Any


def keep_pictures(model: dict[str, Any], **_: Any) -> None:
    """Save a live figure as its picture. Its widget dies with the kernel, and would reopen as an error."""
    for cell in model.get("content", {}).get("cells", []) if model.get("type") == "notebook" else []:
        for output in cell.get("outputs", []):
            data = output.get("data", {})
            if "image/png" in data or "Run this cell" in "".join(data.get("text/plain", "")):
                data.pop("application/vnd.jupyter.widget-view+json", None)


c = get_config()  # type: ignore[name-defined]  # noqa: F821
c.ContentsManager.pre_save_hook = keep_pictures
# Jupyter says that any configured hook overrides itself.
warnings.filterwarnings("ignore", r"Overriding existing pre_save_hook \(keep_pictures\)")
# An upload is one message, and one over the limit is dropped without a word. The readers refuse at 500 MB.
# JupyterHub needs a real dict here, and not traitlets' lazy `.update`.
c.ServerApp.tornado_settings = {"websocket_max_message_size": 510_000_000}
os.environ.setdefault("PYTHONSTARTUP", str(Path(__file__).resolve().with_name("kernel_startup.py")))
# Lessons multiply small matrices. BLAS starts a thread for every core that it sees, and on a busy machine,
# or on Binder, which shows dozens and grants one, those threads make a lesson ten times slower.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
