"""The tests of a lesson must be able to fail."""

import course
import pytest
from every_lesson import assert_every_control_works, says

from tcnn_lib import plots
from tcnn_lib.widgets import Explorer, slider


class Claims:
    number = "01"

    @says("Small steps creep.")
    def claim(self):
        self.ran = True


@pytest.mark.parametrize(
    "prose", ["Large steps creep.", "It is false that Small steps creep.", "Small steps creep.5"]
)
def test_a_claim_fails_when_its_sentence_is_changed(monkeypatch, prose):
    monkeypatch.setattr(course, "prose", lambda _: [prose])
    with pytest.raises(AssertionError, match="no longer says"):
        Claims().claim()


def test_a_claim_is_checked_while_its_sentence_stands(monkeypatch):
    monkeypatch.setattr(course, "prose", lambda _: ["Look. Small steps\ncreep. So wait."])
    (claims := Claims()).claim()
    assert claims.ran


def test_one_dead_control_among_live_ones_is_found():
    controls = {name: slider(name, 0, 5, 1, 2) for name in ("live", "dead")}
    explorer = Explorer(lambda live, dead: plots.lines([0, 1], [0, live]), "A line.", controls)
    with pytest.raises(AssertionError, match="dead does not change"):
        assert_every_control_works(explorer)
