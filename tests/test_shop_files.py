import csv
import io

import numpy as np
import pytest
from support import CASES, EXPECTED, JSPLIB, needs_jsplib, published_optima

from tcnn_lib import jobshop
from tcnn_lib.files.saving import csv_bytes

JOBS = [[(0, 4), (1, 3)], [(1, 5), (0, 2)], [(0, 7), (1, 6)]]


@pytest.mark.parametrize("name", [name for name in EXPECTED if name.startswith("shop")])
def test_small_cases(name):
    shop = jobshop.read(CASES / name)
    assert np.array(shop.jobs).tolist() == EXPECTED[name]["jobs_machine_duration"]
    assert jobshop.solve(shop, jobshop.Exact()).optimum == EXPECTED[name]["optimum"]


@needs_jsplib
def test_published_files():
    for name in published_optima("jsplib"):
        lines = [line for line in (JSPLIB / name).read_text().splitlines() if not line.startswith("#")]
        assert np.array_equal(
            np.reshape(jobshop.read(JSPLIB / name).jobs, (len(lines) - 1, -1)), np.loadtxt(lines[1:])
        )
    assert jobshop.read(JSPLIB / "TA01.txt").jobs == jobshop.read(JSPLIB / "ta01").jobs
    assert jobshop.read(JSPLIB / "ft06").jobs == jobshop.ft06().jobs


@pytest.mark.parametrize(
    "text",
    [
        "instance mine\n+++++\nA 3x2 shop (Table 3)\n3 2\n0 4 1 3\n1 5 0 2\n0 7 1 6\n+++++",
        "3,2\n0,4,1,3\n1,5,0,2\n\n0,7,1,6",
        "3 2\n1 4 2 3\n2 5 1 2\n1 7 2 6",
        "3 2\n0 4\n1 3\n1 5\n0 2\n0 7\n1 6",
        "3 2\n4 3\n5 2\n7 6\n1 2\n2 1\n1 2",
        "3 2\nMACHINES\n1 2\n2 1\n1 2\nTIMES\n4 3\n5 2\n7 6",
        "Our shop\n\nDuration (min);Machine;Job\n4;saw;chair\n3;paint;chair\n5;Paint;desk\n2,0;saw;desk\n7;saw;bed\n6;paint;bed",
        "job,step,machine,time\n3,2,2,6\n1,2,2,3\n2,1,2,5\n1,1,1,4\n2,2,1,2\n3,1,1,7",
        "工件\t工序\t机器\t加工时间\n甲\t1\t车床\t4\n甲\t2\t铣床\t3\n乙\t1\t铣床\t5\n乙\t2\t车床\t2\n丙\t1\t车床\t7\n丙\t2\t铣床\t6",
    ],
)
def test_one_shop_saved_many_ways(saved, text):
    assert jobshop.read(saved(text, "shop.txt", "gbk")).jobs == JOBS


def test_one_name_typed_in_several_ways_is_one_machine(saved):
    shop = jobshop.read(
        saved("job,machine,duration\nRaë Sôsî-Liçbüfô,saw,1\nb,ｓａｗ,2\nc,Saw.,3\nRaë Sôsî-Liçbüfô,saw,4")
    )
    assert (shop.machine_names, shop.job_names[0]) == (["saw"], "Raë Sôsî-Liçbüfô")


def test_jobs_may_differ_in_length(saved):
    assert jobshop.read(saved("2 2\n1 5\n0 4 1 0 0 2")).jobs == [[(1, 5)], [(0, 4), (1, 0), (0, 2)]]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("3 2\n0 4 1 3\n1 5 0 2", "truncated"),
        ("3 2\n0 4 1 3\n1 5 0 2\n0 7", "line 4.*truncated"),
        ("3 2\n0 4 1 3\n1 5 0 2\n0 7 1", "line 4.*truncated"),
        ("3 2\n4 3\n5 2\n7 6", "truncated"),
        ("3 2\nTimes\n4 3\n5 2\n7 6\nMachines\n1 2", "truncated"),
        ("3 2\n0 4 1 3\n1 5 7 2\n0 7 1 6", "line 3: there is no machine 7"),
        ("3 2\n0 4 1 3\n1 x 0 2\n0 7 1 6", "line 3: 'x'"),
        ("1 2\n0 4 1 -3", "negative"),
        ("1 2\n0 4 1 3\n1 2\n0 4 1 3", "one shop per file"),
        ("2 2\n1 1 2 2 1 2 2 1", "ambiguous"),
        ("101 100\n0 1", "limit is 10,000"),
        ("job,machine,duration\n" + "a,b,1\n" * 10_001, "limit is 10,000"),
        ("job,machine,duration\na,saw,4\na,paint", "line 3.*truncated"),
        ("job,step,machine,duration\na,1,saw,4\na,1,paint,2", "step 1 twice"),
        ("job,machine,duration\n1,1,4\n#N/A,2,3", "line 3: '#N/A'"),
        ("a,saw,4\na,paint,2", "add a header"),
    ],
    ids=lambda value: value[:30],
)
def test_faults_name_the_file_and_the_cause(saved, text, cause):
    with pytest.raises(ValueError, match=f"^shop.txt: .*{cause}"):
        jobshop.read(saved(text, "shop.txt"))


def test_a_saved_schedule_keeps_names_as_text_and_reads_back(tmp_path):
    shop, path = jobshop.Shop(JOBS, ["=1+1", "007", "椅子, 大"], ["@saw", "1-2"]), tmp_path / "plan.csv"
    jobshop.write_schedule(path, jobshop.solve(shop, jobshop.SPT()).best)
    rows = list(csv.reader(io.StringIO(path.read_text(encoding="utf-8-sig"))))
    assert rows[1][:3] == ["'=1+1", "0", "'@saw"] and rows[3][0] == "'007"
    again = jobshop.read(path)
    assert (again.jobs, again.job_names, again.machine_names) == (JOBS, shop.job_names, shop.machine_names)
    with pytest.raises(ValueError, match="already holds"):
        jobshop.write_schedule(path, jobshop.solve(jobshop.ft06(), jobshop.SPT()).best)


def test_only_risky_text_is_guarded():
    assert csv_bytes([["Mary", "3D", "12", -1.5, "MAR1", "202612345678"]]).decode("utf-8-sig") == (
        "Mary,3D,12,-1.5,'MAR1,'202612345678\r\n"
    )
