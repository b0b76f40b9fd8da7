"""The `tcnn quiz` command, and what must hold for every question."""

import argparse
import math
import re
import zipfile

import pytest
from support import ROOT

from tcnn_tools.quizzes import bank, commands
from tcnn_tools.quizzes.papers import Quiz

BANK = bank.load(bank.BANK)
PYTHON_FOR = {
    r"\times": "*",
    r"\ln": "log",
    "\\t": "t",
    "\\s": "s",
    "e^": "exp",
    "^": "**",
    "{": "(",
    "}": ")",
}


def quiz(*words):
    parser = argparse.ArgumentParser()
    commands.add_to(parser)
    arguments = parser.parse_args(map(str, words))
    arguments.run(arguments)


def contents(path):
    with zipfile.ZipFile(path) as archive:
        return "".join(archive.read(name).decode() for name in archive.namelist())


def calculated(latex):
    for old, new in PYTHON_FOR.items():
        latex = latex.replace(old, new)
    if re.fullmatch(r"([-+*/(). \d]|log|exp|sqrt|tanh)+", latex):
        return eval(latex, vars(math).copy())


@pytest.mark.parametrize("recipe", BANK, ids=lambda recipe: recipe.name)
def test_a_question_varies_reads_well_and_can_be_followed_on_a_calculator(recipe):
    drawn = [recipe.draw(seed) for seed in range(150)]
    assert len({(each.setting, *(part.task for part in each.parts)) for each in drawn}) >= 50
    for each in drawn:
        text = " ".join([each.setting, *(line for part in each.parts for line in (part.task, *part.steps))])
        assert not re.search(r"[-+] -|\de-\d|\.\d{7}|-0(\.0+)?(?![.\d])|\b1 (input|step|sweep|hour)s", text)
        for maths in text.split("$")[1::2]:
            *sides, result = re.split(r" = | \\approx ", maths)
            if sides and re.fullmatch(r"-?[\d.]+", result) and (value := calculated(sides[-1])) is not None:
                slack = 0.5 * 10 ** -len(result.partition(".")[2]) if "approx" in maths else 0
                assert abs(value - float(result)) <= slack + 1e-9, maths


def test_the_paper_has_no_answer_and_no_seed_and_the_key_has_both(tmp_path, capsys):
    quiz("--out", tmp_path)
    seed = re.search(r"Seed: +(\d{12})", capsys.readouterr().out)[1]
    key, paper = sorted(tmp_path.iterdir())
    drawn = Quiz(BANK, int(seed))
    assert seed in contents(key) and seed not in contents(paper) + paper.name
    assert "never learns" in contents(key) and "never learns" not in contents(paper)
    for file in (paper, key):
        assert drawn.code in contents(file) and "<m:oMath>" in contents(file) and "$" not in contents(file)
    asked, answered = drawn.paper(), drawn.key()
    for step in (step for _, each in drawn.drawn for part in each.parts for step in part.steps):
        assert step in answered and step not in asked


def test_numbers_do_not_depend_on_the_other_choices():
    chosen = bank.choose(BANK, ["16", "3A", "03a"])
    assert [recipe.name for recipe in chosen] == ["03a", "16a", "16b"]
    assert all(each.setting in Quiz(BANK, 5).paper() for _, each in Quiz(chosen, 5).drawn)


def test_an_edited_file_stops_both_and_an_unchanged_one_does_not(tmp_path):
    for _ in range(2):
        quiz(3, "--seed", 1, "--out", tmp_path)
    key, paper = sorted(tmp_path.iterdir())
    paper.unlink()
    key.write_bytes(b"edited")
    with pytest.raises(ValueError, match="nothing was written"):
        quiz(3, "--seed", 1, "--out", tmp_path)
    assert key.read_bytes() == b"edited" and not paper.exists()


def test_a_key_that_cannot_be_written_takes_its_paper_with_it(tmp_path, monkeypatch):
    def write(path, content):
        if "key" in path.name:
            raise OSError("full")
        path.write_bytes(content)

    monkeypatch.setattr(commands, "replace_whole", write)
    with pytest.raises(OSError, match="full"):
        quiz(3, "--out", tmp_path)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("wish", ["0", "00", "18", "03z", "three", ""])
def test_an_unknown_choice_is_refused_with_the_known_ones(wish, tmp_path):
    with pytest.raises(ValueError, match="lessons 01 02 .* questions 01a 01b"):
        quiz(wish, "--out", tmp_path)


def test_a_bank_that_is_missing_then_the_manuals_example_then_a_name_used_twice(tmp_path, monkeypatch):
    monkeypatch.setattr(bank, "BANK", tmp_path)
    with pytest.raises(ValueError, match="checkout"):
        quiz("--out", tmp_path)
    example = re.search(r"```python\n(.*?)```", (ROOT / "docs/quizzes.md").read_text("utf-8"), re.S)[1]
    (tmp_path / "mine.py").write_text(example, "utf-8")
    quiz("07b", "--out", tmp_path)
    assert "The slope there" in contents(next(tmp_path.glob("*-key.docx")))
    (tmp_path / "mine.py").write_text(example * 2, "utf-8")
    with pytest.raises(ValueError, match="two questions are called 07b"):
        quiz("--out", tmp_path)
