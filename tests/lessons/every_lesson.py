"""What nbval cannot see, for any lesson: its exercises, its controls, and its prose under a seed that is not the saved one.

Each lesson has a class of tests that inherits these, and adds its claims with `says`.
"""

import functools
import importlib
import inspect
import os
import re
from dataclasses import replace
from types import ModuleType, SimpleNamespace

import course
import numpy as np
import pytest
from support import ROOT

from tcnn_lib.plots.canvas import collecting, to_png
from tcnn_lib.teaching.feedback import Status
from tcnn_lib.teaching.judges import Question
from tcnn_lib.widgets import Album, Explorer, Sketchpad, TextBox
from tcnn_tools.frames.drawing import describe
from tcnn_tools.slides.building import with_figures
from tcnn_tools.slides.commands import chosen_deck, deck_of

SEED = int(os.environ.get("TCNN_SEED", 1))
GREEK = "alpha beta gamma delta varepsilon zeta eta theta kappa lambda mu nu xi rho sigma tau varphi omega"
SENTENCE_START = r"(?:^|[.?!:)] |[.?]\*+ |\$\$ |``` |\| |- )"


def says(*sentences):
    """Mark a test as the evidence for these whole sentences of the lesson. It fails if one is changed or gone."""

    def mark(test):
        @functools.wraps(test)
        def checked(self, *arguments, **fixtures):
            paragraphs = [
                course.flat(part) for text in course.prose(self.number) for part in text.split("\n\n")
            ]
            for sentence in sentences:
                quoted = re.compile(SENTENCE_START + re.escape(sentence) + r"(?: |$)")
                assert any(map(quoted.search, paragraphs)), f"the lesson no longer says: {sentence}"
            test(self, *arguments, **fixtures)

        checked.sentences = sentences
        return checked

    return mark


def settings_of(control):
    """The two ends of a control's range, or every option of a menu."""
    if isinstance(control, Sketchpad):
        return [np.full_like(control.value, ink) for ink in (-1, 1)]
    if isinstance(control, TextBox):
        return [control.value, control.value[::-1]]
    if isinstance(control, Album):
        return [replace(control.value, chosen=control.menu.options[end]) for end in (0, -1)]
    if hasattr(control, "max"):
        return [control.min, control.max]
    return control.options if isinstance(control.value, str) else [control.options[0], control.options[-1]]


def assert_every_control_works(explorer):
    first = explorer.render()
    # A later cell that reused one of this figure's variables would have changed the picture.
    assert first == explorer.panel.image.value, explorer.alt
    settings = {name: settings_of(control) for name, control in explorer.controls.items()}
    for name, values in settings.items():
        pictures = {explorer.render(**{name: value}) for value in values}
        assert pictures != {first}, f"{name} does not change the picture: {explorer.alt}"
    for end in (0, -1) if len(settings) > 1 else ():
        explorer.render(**{name: values[end] for name, values in settings.items()})


class Lesson:
    number = ""

    @pytest.fixture(scope="class")
    @classmethod
    def run_all(cls):
        variables = {}
        shown = {source: course.run(source, variables) for source in course.code(cls.number, SEED)}
        assert variables["SEED"] == SEED
        return variables, shown

    @pytest.fixture
    def lesson(self, run_all):
        """The lesson's variables, after Run All with nothing solved."""
        return SimpleNamespace(**run_all[0])

    @pytest.fixture
    def solved(self, run_all):
        """The same, with every solution in place."""
        scope = dict(run_all[0])
        for exercise in course.exercises(self.number):
            exec(exercise.solution, scope)
        return SimpleNamespace(**scope)

    def test_the_lesson_has_its_own_judges_and_no_others(self, lesson):
        module = f"lesson{self.number}" if self.number.isdigit() else self.number
        assert lesson.check is importlib.import_module(f"tcnn_lib.teaching.exercises.{module}").check
        assert [one.name for one in course.exercises(self.number)] == list(lesson.check.judges)

    def test_nothing_is_solved_at_first(self, run_all):
        for exercise in course.exercises(self.number):
            untouched = Status.NOT_MENDED if "debug" in exercise.tags else Status.NOT_STARTED
            assert run_all[1][exercise.stub][2].status is untouched, exercise.name
            assert "raises-exception" in exercise.tags  # or a syntax error there would end Run All

    @pytest.fixture(scope="class")
    @classmethod
    def solved_in_turn(cls, run_all):
        """For each exercise's cell, the verdict on its solution, and the figures that it showed."""
        scope, results = dict(run_all[0]), {}
        for exercise in course.exercises(cls.number):
            with collecting() as shown:
                results[exercise.stub] = course.run(exercise.solved, scope)[2], shown
        return results

    def test_the_solutions_pass_in_turn_and_draw_their_pictures(self, solved_in_turn):
        for stub, (verdict, shown) in solved_in_turn.items():
            assert verdict.status is Status.CORRECT and len(shown) == ("draw=" in stub), (stub, verdict)
            for one in shown:
                assert_every_control_works(one) if isinstance(one, Explorer) else to_png(one[0])

    def test_each_figure_has_a_name_and_the_deck_finds_its_settings_and_leaves_it_room(
        self, lesson, solved_in_turn
    ):
        path, figures, scope = course.PATHS[self.number], {}, dict(vars(lesson))
        cells = [cell for cell in course.cells(self.number) if cell.cell_type == "code"]
        for cell, source in zip(cells, course.code(self.number, SEED), strict=True):
            if source in solved_in_turn:
                shown = solved_in_turn[source][1]
            elif any("image/png" in output.get("data", {}) for output in cell.outputs):
                with collecting() as shown:
                    course.run(source, scope)
            else:
                shown = []
            assert len(shown) == ("figure" in cell.metadata), source[:60]
            if shown:
                assert cell.metadata.figure.name not in figures
                figures[cell.metadata.figure.name] = describe(cell.metadata.figure, shown[0])
        if deck_of(path).exists():
            with_figures(chosen_deck(self.number), {path: figures})

    def test_every_near_miss_earns_its_own_message(self, lesson):
        for name, judge in lesson.check.judges.items():

            def verdict(function, name=name):
                def answer(*arguments):
                    return function(*arguments)

                answer.__name__ = name
                return lesson.check(answer)

            assert verdict(lambda *_: np.ones((2, 3, 1, 7, 2))[None]).status is Status.WRONG_SHAPE, name
            assert verdict(lambda *_: 1 / 0).status is Status.ERROR, name
            if isinstance(judge, Question):
                (question,) = (one.question for one in course.exercises(self.number) if one.name == name)
                assert re.findall(r"^- \*\*\((\w)\)\*\*", question, re.M) == list(judge.reasons)
                for letter, reason in judge.reasons.items():
                    feedback = verdict(lambda letter=letter: letter)
                    assert (feedback.correct, feedback.message) == (letter == judge.right, reason)
            else:
                assert judge.near_misses, name
                for message, mistake in judge.near_misses.items():
                    feedback = verdict(mistake)
                    assert (feedback.status, feedback.message) == (Status.NEAR_MISS, message), name

    def test_every_control_changes_its_picture(self, lesson):
        explorers = [value for value in vars(lesson).values() if isinstance(value, Explorer)]
        sources = "\n".join(course.code(self.number, SEED))
        assert len(explorers) == len(re.findall(r"^@explore\(", sources, re.M))
        for explorer in explorers:
            assert_every_control_works(explorer)

    def before_trying(self, lesson):
        """Whatever the prose tells the reader to do before they run its lines."""

    def test_every_line_that_the_prose_offers_runs(self, lesson, tmp_path, monkeypatch):
        monkeypatch.chdir(tmp_path)
        self.before_trying(lesson)
        scope = dict(vars(lesson))
        for block in course.lines_to_try(self.number):
            course.run(block, scope)
        for module, path in re.findall(r"`(\w+)\.([\w.]+)[(`]", "\n".join(course.prose(self.number))):
            if isinstance(scope.get(module), ModuleType):
                assert functools.reduce(getattr, path.split("."), scope[module]) is not None

    def test_any_cell_run_again_shows_the_same(self, run_all):
        """Backwards, so that each cell meets whatever it and the later cells have left behind."""
        variables, shown = run_all
        changed, as_left = [], dict(variables)
        for source in reversed(shown):
            try:
                again = course.run(source, variables)
            except Exception as error:
                changed.append(f"{source[:60]!r} raised {error!r}")
            else:
                changed += [source[:90]] * (again[:2] != shown[source][:2] and "seconds" not in source)
        variables.update(as_left)
        assert not changed, "\n".join(map(repr, changed))

    def test_every_greek_letter_has_one_meaning_in_the_notation(self):
        greek = rf"(?<!_)\\({GREEK.replace(' ', '|')})(?![a-z])"
        table = (ROOT / "docs" / "notation.md").read_text("utf-8")
        rows = re.findall(r"^\| (.*?) \|", table, re.M)
        defined = [name for row in rows for name in re.findall(greek + "(?!_.text)", row)]
        used = set(re.findall(greek, "\n".join(course.prose(self.number))))
        assert [name for name in used if defined.count(name) != 1] == []

    def test_the_saved_lesson_is_small_complete_and_readable_without_a_kernel(self):
        path, cells = course.PATHS[self.number], course.cells(self.number)
        assert path.stat().st_size < 1_000_000
        assert "jupyter.widget" not in path.read_text(encoding="utf-8")
        code = [cell for cell in cells if cell.cell_type == "code"]
        assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
        for cell in code:
            pictures = [output for output in cell.outputs if "image/png" in output.get("data", {})]
            assert all(picture.metadata["image/png"]["alt"] for picture in pictures)
            if re.search(r"^@explore\(", cell.source, re.M):
                assert pictures and "explore" in course.tags(cell)
        for link in re.findall(r"\]\((\w+\.ipynb)", "\n".join(course.prose(self.number))):
            assert (path.parent / link).exists(), link

    def test_prose_is_in_whole_cells(self):
        cells = course.cells(self.number)
        for one, following in zip(cells, cells[1:], strict=False):
            if one.cell_type == following.cell_type == "markdown" and not one.source.startswith("<details>"):
                assert following.source.startswith("#"), following.source[:60]


class BuiltLesson(Lesson):
    """A lesson in which the student builds the method."""

    def test_it_has_something_to_build_to_debug_and_to_explain(self):
        exercises = list(course.exercises(self.number))
        steps = [one for one in exercises if "build" in one.tags]
        assert 2 <= len(steps) <= 4 and "draw=" in steps[-1].stub
        assert 10 <= sum(bool(line.strip()) for step in steps for line in step.solution.splitlines()) <= 30
        assert {"debug", "explain"} <= {tag for one in exercises for tag in one.tags}

    def test_drawing_is_folded_and_solutions_fit_the_window(self):
        for cell in course.cells(self.number):
            if cell.cell_type == "code" and re.search(r"\bplots\.", cell.source):
                assert cell.metadata.get("jupyter") == {"source_hidden": True}, cell.source[:60]
                assert cell.source.startswith("# "), "a folded cell shows its first line"
        blocks = course.CODE_BLOCK.findall("\n".join(course.prose(self.number)))
        assert max(len(line) for block in blocks for line in block.splitlines()) <= 88

    def test_what_is_said_about_each_result_has_a_test(self):
        tests = [test for _, test in inspect.getmembers(type(self), inspect.isfunction)]
        quoted = [sentence for test in tests for sentence in getattr(test, "sentences", ())]
        cells = course.cells(self.number)
        for cell, after in zip(cells, cells[1:], strict=False):
            is_result = cell.get("outputs") and not {"exercise", "diagram"} & set(course.tags(cell))
            if is_result and after.cell_type == "markdown":
                assert any(sentence in course.flat(after.source) for sentence in quoted), after.source[:80]
