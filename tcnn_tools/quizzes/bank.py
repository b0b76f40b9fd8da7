"""Reading the bank of questions, and choosing from it."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from tcnn_tools.quizzes.questions import REGISTER, Recipe

# It is no package of ours, because whatever is in tcnn_tools reaches the students.
BANK = Path(__file__).parents[2] / "notebooks" / "instructor" / "questions"


def load(folder: Path) -> list[Recipe]:
    """Every question of the folder's Python files, in the order of their names."""
    recipes: dict[str, Recipe] = {}
    homes: dict[str, str] = {}
    for path in sorted(folder.glob("[!.]*.py")):
        namespace: dict[str, Any] = {"__file__": str(path)}
        exec(compile(path.read_bytes(), path, "exec"), namespace)
        for recipe in namespace.get(REGISTER, []):
            if recipe.name in recipes:
                raise ValueError(
                    f"two questions are called {recipe.name}, in {homes[recipe.name]} and {path.name}: "
                    "give one of them another letter"
                )
            recipes[recipe.name], homes[recipe.name] = recipe, path.name
    if not recipes:
        raise ValueError(
            f"there are no questions in {folder}. They hold the answers, so they are not installed "
            "with the lessons: run this in the lecturer's own checkout of the project"
        )
    return [recipes[name] for name in sorted(recipes)]


def choose(bank: Sequence[Recipe], wishes: Sequence[str]) -> list[Recipe]:
    """The questions of lessons such as "3" or "03", and single ones such as "03a". No wishes means all."""
    chosen: set[Recipe] = set()
    for wish in wishes:
        name = re.sub("^(?=[0-9][a-z]?$)", "0", wish.lower())
        found = [recipe for recipe in bank if name in (recipe.name, recipe.lesson)]
        if not found:
            raise ValueError(
                f"the bank has nothing for {wish!r}. "
                f"Choose from the lessons {' '.join(dict.fromkeys(recipe.lesson for recipe in bank))}, "
                f"or the questions {' '.join(recipe.name for recipe in bank)}"
            )
        chosen.update(found)
    return [recipe for recipe in bank if recipe in chosen or not wishes]
