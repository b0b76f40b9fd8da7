from itertools import product

import numpy as np
import pytest
from pytest import approx
from scipy.special import softmax
from sklearn.neural_network import BernoulliRBM

from tcnn_lib.memory import RestrictedMachine


def states(neurons):
    return np.array(list(product([0.0, 1.0], repeat=neurons)))


def random_machine(visible, hidden, seed=0):
    rng = np.random.default_rng(seed)
    return RestrictedMachine(*(rng.normal(size=shape) for shape in [(hidden, visible), visible, hidden]))


def joint_chances(machine):
    """A row per visible state and a column per hidden one, straight from the energy."""
    X, V = states(len(machine.a)), states(len(machine.b))
    return softmax(X @ machine.W.T @ V.T + (X @ machine.a)[:, None] + V @ machine.b)


def shares(rows):
    return np.array([(rows == state).all(axis=1).mean() for state in states(rows.shape[1])])


@pytest.mark.parametrize(("visible", "hidden"), [(1, 1), (3, 5), (5, 3), (4, 4)])
def test_the_chances_are_those_of_the_enumerated_energy(visible, hidden):
    for seed in range(5):
        machine = random_machine(visible, hidden, seed)
        joint, X, V = joint_chances(machine), states(visible), states(hidden)
        assert np.exp(machine.log_chances(X)) == approx(joint.sum(axis=1))
        assert machine.hidden_chances(X) == approx(joint @ V / joint.sum(axis=1)[:, None])
        assert machine.visible_chances(V) == approx(joint.T @ X / joint.sum(axis=0)[:, None])


def test_the_chances_add_up_when_the_sum_is_taken_in_blocks():
    assert np.exp(random_machine(14, 13).log_chances(states(14))).sum() == approx(1)


def test_dreams_follow_the_distribution_and_clamped_ones_its_conditional():
    machine, rng, ones = random_machine(3, 2), np.random.default_rng(0), np.ones((20_000, 3))
    exact = joint_chances(machine).sum(axis=1)
    assert shares(machine.dream(ones, 20, rng)) == approx(exact, abs=0.012)
    given = exact * states(3)[:, 0]
    clamped = machine.dream(ones, 20, rng, known=[True, False, False])
    assert shares(clamped) == approx(given / given.sum(), abs=0.012)


def test_long_dreams_give_the_slope_of_the_likelihood():
    machine, seen = random_machine(3, 2), np.array([[1, 0, 1], [0, 0, 1]])
    learned = machine.learn(np.repeat(seen, 15_000, axis=0), 1, np.random.default_rng(0), steps=20)
    for name in "Wab":
        for place in np.ndindex(getattr(machine, name).shape):
            nudged = RestrictedMachine(machine.W, machine.a, machine.b)
            getattr(nudged, name)[place] += 1e-6
            slope = (nudged.log_chances(seen) - machine.log_chances(seen)).mean() / 1e-6
            assert getattr(learned, name)[place] - getattr(machine, name)[place] == approx(slope, abs=0.012)


def test_a_learning_step_is_scikit_learns_when_its_chains_start_at_the_data():
    machine, rng = random_machine(5, 3), np.random.default_rng(0)
    X = np.repeat(states(5)[[3, 9, 28]], 10_000, axis=0)
    theirs = BernoulliRBM(3, learning_rate=0.5, batch_size=len(X), random_state=0)
    theirs.components_ = machine.W.copy()
    theirs.intercept_visible_, theirs.intercept_hidden_ = machine.a.copy(), machine.b.copy()
    theirs.h_samples_ = 1.0 * (rng.random((len(X), 3)) < theirs.transform(X))
    theirs.partial_fit(X)
    ours = machine.learn(X, 0.5, rng)
    assert theirs.components_ == approx(ours.W, abs=0.01)
    assert theirs.intercept_visible_ == approx(ours.a, abs=0.01)
    assert theirs.intercept_hidden_ == approx(ours.b, abs=0.01)


def test_training_nears_the_entropy_of_the_data():
    X = np.repeat([[1, 1, 0, 0], [0, 0, 1, 1]], 50, axis=0)
    machine = RestrictedMachine.trained(X, 3, np.random.default_rng(0))
    assert -np.log(2) - 0.1 < machine.log_chances(X).mean() < -np.log(2)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: RestrictedMachine(np.zeros((2, 3)), np.zeros(2), np.zeros(3)), "a row for each entry of b"),
        (lambda: random_machine(3, 2).hidden_chances([[1, -1, 1]]), "pass X > 0"),
        (lambda: random_machine(3, 2).log_chances([[1, 0.5, np.nan]]), "only 0 and 1"),
        (lambda: random_machine(3, 2).dream([[1, 0]], 1, None), "3 numbers in each row"),
        (lambda: random_machine(21, 21).log_chances(np.ones(21)), "at most 20 neurons"),
        (lambda: RestrictedMachine.trained([1, 0], 2, None), "an example in each row"),
    ],
)
def test_bad_input_is_refused_with_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
