"""What student code cannot reach, and what a lecturer is told where the sandbox does not start."""

import os
import shutil
import socket
import sys

import pytest
from homework_tools import FULL, NO_SANDBOX, SET, TUNE, hand_in, solved, table, tcnn, verdict

from tcnn_tools.homework.masters import DEFAULT_FOLDER

needs_sandbox = pytest.mark.skipif(bool(NO_SANDBOX), reason=f"no sandbox: {NO_SANDBOX}")


@pytest.fixture
def bwrap(tmp_path, monkeypatch):
    """Put a script in bubblewrap's place."""

    def install(script):
        hand_in(tmp_path / "bin", {"bwrap": f"#!/bin/sh\n{script}\n".encode()}).joinpath("bwrap").chmod(0o755)
        monkeypatch.setenv("PATH", f"{tmp_path / 'bin'}{os.pathsep}{os.environ['PATH']}")

    return install


@needs_sandbox
def test_student_code_sees_no_files_and_no_network(tmp_path, monkeypatch):
    monkeypatch.setenv("LECTURER_TOKEN", "secret")
    private = hand_in(tmp_path, {"private.txt": b"x"}) / "private.txt"
    with socket.create_server(("127.0.0.1", 0)) as ours:
        probes = {
            f"open({str(private)!r})": "FileNotFoundError",
            f"open({str(DEFAULT_FOLDER / f'{SET}.ipynb')!r})": "FileNotFoundError",
            f"__import__('socket').create_connection({ours.getsockname()}, 2)": "ConnectionRefusedError",
            "__import__('os').environ['LECTURER_TOKEN']": "KeyError",
            "open(__import__('tcnn_tools').__file__, 'a')": "Read-only",
        }
        for probe, error in probes.items():
            assert error in verdict(solved(edits=[(TUNE, f"{probe}\n    {TUNE}")]), 2).remarks[0]


@needs_sandbox
def test_a_bubblewrap_without_the_option_size_grades_and_limits_the_disk(bwrap):
    bwrap(
        'case " $* " in *" --size "*) echo "bwrap: Unknown option --size" >&2; exit 1;; " --help ") exit;; esac\n'
        f'exec {shutil.which("bwrap")} "$@"'
    )
    assert verdict(solved(), 2).marks == 3
    fills = (
        "with open('big', 'wb') as file:\n        file.writelines([bytes(10**6)] * 300)\n    while True: pass"
    )
    assert "too much memory or disk" in verdict(solved(edits=[(TUNE, fills)]), 2).remarks[0]


@pytest.mark.skipif(sys.platform != "linux", reason="bubblewrap needs Linux")
@pytest.mark.parametrize(
    ("refusal", "cure"),
    [
        ("setting up uid map: Permission denied", "sudo apparmor_parser -r /etc/apparmor.d/bwrap"),
        ("loopback: Failed RTM_NEWADDR: Operation not permitted", "profile bwrap .*/bin/bwrap flags"),
        ("Creating new namespace failed: Operation not permitted", "In a container"),
    ],
)
def test_with_no_sandbox_grading_gives_the_cure_and_waits_for_trust(tmp_path, bwrap, refusal, cure):
    bwrap(f'echo "bwrap: {refusal}" >&2; exit 1')
    command = ["grade", SET, hand_in(tmp_path / "in", {"a.ipynb": solved()}), "--out", tmp_path / "out"]
    with pytest.raises(SystemExit, match=f"(?s){refusal}.*{cure}.*--trust-student-code"):
        tcnn(*command)
    assert not (tmp_path / "out").exists()
    tcnn(*command, "--trust-student-code")
    assert float(table(tmp_path / "out" / "grades.csv")[0]["total"]) == FULL
