"""The sandbox: bubblewrap's command, and what to do where it does not start."""

import re
import shutil
import site
import subprocess
import sys
from functools import cache
from pathlib import Path

HOME_OF_PACKAGES = Path(__file__).parents[3]
PACKAGES = [HOME_OF_PACKAGES / name for name in ("tcnn_lib", "tcnn_tools")]
SCRATCH_BYTES = 200_000_000
MANUAL = "docs/homework.md, under The sandbox"
APPARMOR_REFUSAL = re.compile("setting up uid map|RTM_NEWADDR")
APPARMOR_CURE = """Ubuntu blocks it until an AppArmor profile allows it. Run these two commands once:

  echo 'abi <abi/4.0>, profile bwrap {path} flags=(unconfined) {{ userns, }}' | sudo tee /etc/apparmor.d/bwrap
  sudo apparmor_parser -r /etc/apparmor.d/bwrap
"""


def bubblewrap(hidden: tuple[Path, ...] = (), lent: Path | None = None) -> list[str]:
    """No network, no other processes, and no files but the system's, Python's and this library's."""
    command = ["bwrap", "--unshare-all", "--die-with-parent", "--new-session", "--cap-drop", "ALL"]
    # Before 0.7 there is no --size. The grader watches the scratch disk in any case.
    size = ["--size", str(2 * SCRATCH_BYTES)] if "--size" in _usage(shutil.which("bwrap")) else []
    command += ["--proc", "/proc", "--dev", "/dev", *size, "--tmpfs", "/tmp"]
    system = [
        Path("/", name) for name in ("usr", "lib", "lib64", "bin", "etc/ld.so.cache", "etc/alternatives")
    ]
    python = [
        Path(prefix, part)
        for prefix in (sys.prefix, sys.base_prefix)
        for part in ("bin", "lib", "lib64", "pyvenv.cfg")
    ]
    # A virtual environment's python is a link, perhaps by way of a folder that is itself one.
    link = (
        [Path(sys.executable).parent / Path(sys.executable).readlink()]
        if Path(sys.executable).is_symlink()
        else []
    )
    python += [target.parents[1] / part for target in link for part in ("bin", "lib")]
    shown: list[Path] = []
    for path in [*system, *python, *map(Path, library_folders()), *PACKAGES, *filter(None, [lent])]:
        if path.exists() and not any(path.is_relative_to(other) for other in shown):
            shown.append(path)
            command += ["--ro-bind", str(path), str(path)]
    for path in hidden:
        if any(path.resolve().is_relative_to(other.resolve()) for other in shown):
            raise ValueError(
                f"student code could read {path}, because it lies among Python's own files: move it"
            )
    return [*command, "--remount-ro", "/dev", "--remount-ro", "/", "--chdir", "/tmp"]


def sandbox_problem() -> str:
    """Why there is no sandbox on this machine, with the cure. Nothing if there is one."""
    if sys.platform != "linux":
        return f"that needs Linux. Use WSL on Windows, or a container on macOS: see {MANUAL}."
    if not (path := shutil.which("bwrap")):
        return "bubblewrap is not installed. On Debian or Ubuntu, run: sudo apt install bubblewrap"
    trial = subprocess.run([*bubblewrap(), sys.executable, "-c", ""], capture_output=True, text=True)
    if not trial.returncode:
        return ""
    cure = f"In a container, or for other causes, see {MANUAL}."
    if APPARMOR_REFUSAL.search(trial.stderr):
        cure = APPARMOR_CURE.format(path=Path(path).resolve())
    return f"bubblewrap does not start ({trial.stderr.strip()}). {cure}"


def library_folders() -> list[str]:
    return site.getsitepackages() + [site.getusersitepackages()] * bool(site.ENABLE_USER_SITE)


@cache
def _usage(program: str) -> str:
    return subprocess.run([program, "--help"], capture_output=True, text=True).stdout
