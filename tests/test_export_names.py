"""Every student in an export keeps a row of their own, whatever they handed in."""

from contextlib import ExitStack

import pytest
from homework_tools import hand_in

from tcnn_tools.homework.exports import submitted_files

EXPORTS = {
    "Moodle": {
        "Wei Zhang_11_assignsubmission_file/a.ipynb": "Wei Zhang (11)",
        "Wei Zhang_12_assignsubmission_file/a.pdf": "Wei Zhang (12)",
        "Participant_13_assignsubmission_file_a.ipynb": "Participant (13)",
        "Default group_assignsubmission_file/a.ipynb": "Default group",
    },
    "Moodle, one student": {
        "Ann_5_assignsubmission_file/a.ipynb": "Ann (5)",
        "Ann_5_assignsubmission_file/b.ipynb": "Ann (5)",
    },
    "Canvas": {
        "zhangwei_11_900_hw.ipynb": "zhangwei (11)",
        "zhangwei_LATE_12_901_hw.pdf": "zhangwei (12)",
        "leeann_13_text.html": "leeann (13)",
    },
    "Canvas, anonymous": {
        "anon_aB3xZ_901_hw.ipynb": "anon_aB3xZ",
        "LATE_anon_q7Rt2_902_hw.ipynb": "anon_q7Rt2",
    },
    "Blackboard": {
        "hw_2_20231234_attempt_2026-10-01-12-00-00_a.ipynb": "hw_2_20231234",
        "hw_2_20231235_attempt_2026-10-01-12-30-00_a.pdf": "hw_2_20231235",
    },
    "typed": {
        "hw_2_20231234_ann.ipynb": "hw_2_20231234_ann",
        "hw_2_20231235_bo.pdf": "hw_2_20231235_bo",
        "hw2_memory_cy (1).ipynb": "cy",
    },
}


@pytest.mark.parametrize("platform", EXPORTS)
def test_each_file_goes_to_its_own_student(platform, tmp_path):
    hand_in(tmp_path, dict.fromkeys(EXPORTS[platform], b""))
    with ExitStack() as closing:
        files = submitted_files(tmp_path, "hw2_memory", closing)
    assert {file.path: file.student for file in files} == EXPORTS[platform]
