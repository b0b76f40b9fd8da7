"""The text of a paper and of its key, as Markdown."""

import hashlib
from collections.abc import Sequence
from string import ascii_lowercase

from tcnn_tools.quizzes.questions import Part, Question, Recipe
from tcnn_tools.quizzes.wording import counted, listed

COURSE = "How neural networks remember and optimise"
MINUTES_PER_QUESTION = 10
# A question has a page to itself, but the first shares its page with the title.
LINES_ON_FIRST_PAGE, LINES_ON_A_PAGE, FEWEST_LINES = 14, 21, 2
CODE_LETTERS, CODE_LENGTH = "BCDFGHJKLMNPQRSTVWXZ", 6  # no digits to take for a seed, and no words
TITLE, FIELD, TASK, LINE, STEP = "Title", "Field", "Task", "Writing Line", "Step"


class Quiz:
    """The chosen questions, with the numbers that the seed gives them."""

    def __init__(self, recipes: Sequence[Recipe], seed: int) -> None:
        self.seed = seed
        self.drawn = [(recipe, recipe.draw(seed)) for recipe in recipes]
        self.marks = sum(question.marks for _, question in self.drawn)
        self.minutes = MINUTES_PER_QUESTION * len(self.drawn)

    @property
    def code(self) -> str:
        """Made from what the paper asks and nothing else, so it tells a student nothing new."""
        asked = [(each.setting, [part.task for part in each.parts]) for _, each in self.drawn]
        digest = hashlib.sha256(repr(asked).encode()).digest()
        return "".join(CODE_LETTERS[byte % len(CODE_LETTERS)] for byte in digest[:CODE_LENGTH])

    def paper(self) -> str:
        blocks = [
            _styled(TITLE, COURSE),
            f"**Paper {self.code}.** {self._size()}",
            _styled(FIELD, "Name:"),
            _styled(FIELD, "Student number:"),
            "Answer every part, and show your working. You may use a calculator. "
            "Where a result is not exact, give about three significant figures.",
        ]
        for number, (recipe, question) in enumerate(self.drawn, 1):
            blocks += [_heading(number, recipe, question), question.setting]
            room = LINES_ON_FIRST_PAGE if number == 1 else LINES_ON_A_PAGE
            for index, part in enumerate(question.parts):
                lines = max(FEWEST_LINES, room * part.marks // question.marks)
                blocks += [_task(index, part), *[_styled(LINE, "&nbsp;")] * lines]
        return "\n\n".join(blocks)

    def key(self) -> str:
        names = [recipe.name for recipe, _ in self.drawn]
        blocks = [
            _styled(TITLE, f"Key to paper {self.code}"),
            f"{COURSE}. {self._size()}",
            f"**Seed: {self.seed}.** Keep it from the students, like the answers. To write both files again:",
            f"`tcnn quiz {' '.join(names)} --seed {self.seed}`",
            "Each step that begins with [1] earns one mark. So does any other correct route to its result. "
            "Allow for rounding in the last figure, and count a slip only once.",
        ]
        for number, (recipe, question) in enumerate(self.drawn, 1):
            blocks += [f"{_heading(number, recipe, question)} · {recipe.name}", question.setting]
            for index, part in enumerate(question.parts):
                blocks += [_task(index, part), *(_styled(STEP, f"**[1]** {step}") for step in part.steps)]
        return "\n\n".join(blocks)

    def _size(self) -> str:
        hours, minutes = divmod(self.minutes, 60)
        time = " ".join(counted(*each) for each in [(hours, "hour"), (minutes, "minute")] if each[0])
        size = listed([counted(len(self.drawn), "question"), counted(self.marks, "mark")])
        return f"{size}. Time allowed: {time}."


def _heading(number: int, recipe: Recipe, question: Question) -> str:
    return f"# Question {number}. {recipe.title} ({counted(question.marks, 'mark')})"


def _task(index: int, part: Part) -> str:
    marks = counted(part.marks, "mark").replace(" ", "&nbsp;")
    return _styled(TASK, f"**({ascii_lowercase[index]})** {part.task} *[{marks}]*")


def _styled(style: str, text: str) -> str:
    return f'::: {{custom-style="{style}"}}\n{text}\n:::'
