"""From rules and costs, written one line each, to an energy."""

import math
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import sparse

from tcnn_lib.core.energy import Energy
from tcnn_lib.core.ruled import RuledEnergy
from tcnn_lib.core.rules import Penalty, Rule, Rules
from tcnn_lib.core.validation import finite_array, require_number, require_size, require_whole


class EnergyBuilder:
    """Write rules and costs about 0/1 neurons, and get a problem for `solve`.

    shape:  how the neurons are arranged, such as 8, or 4, 4.

    `neurons` holds each neuron's number, so NumPy indexing picks the ones that a rule is about:

    >>> builder = EnergyBuilder(2, 3)                    # two people, three desks
    >>> desk = builder.neurons
    >>> for person in range(2):
    ...     _ = builder.exactly_one(desk[person])        # each person takes exactly one desk
    >>> _ = builder.pair_cost(desk[0], desk[1], 5.0)     # sharing a desk costs 5
    >>> energy = builder.build()
    >>> energy([[1, 0, 0], [0, 1, 0]]), energy([[1, 0, 0], [1, 0, 0]])
    (0.0, 5.0)

    A state that breaks a rule is never valid. A rule's `weight` only says how hard a network is pushed to keep
    it, and its `name` is what the report of broken rules calls it. Squares are reduced with v^2 = v, which is
    exact on 0/1 states, so W has no diagonal.
    """

    def __init__(self, *shape: int) -> None:
        if not shape:
            raise ValueError("give the size of the network, such as EnergyBuilder(8) or EnergyBuilder(4, 4)")
        for length in shape:
            require_whole("each size of the network", length, at_least=1)
        size = math.prod(map(int, shape))
        require_size(size, 0)
        self.neurons = np.arange(size, dtype=np.int32).reshape(shape)
        self._rules: list[Rule] = []
        self._pair_costs: list[tuple[NDArray[Any], NDArray[Any], NDArray[Any]]] = []
        self._costs = np.zeros(size)
        self._fixed = np.full(size, -1)
        self._pairs = 0

    def cost(self, neurons: ArrayLike, cost: ArrayLike) -> Self:
        """Each of these neurons costs `cost` while it is on. A gain is a negative cost."""
        require_size(0, _broadcast_size(neurons, cost))
        chosen, costs = np.broadcast_arrays(self._numbers(neurons), finite_array("cost", cost))
        np.add.at(self._costs, chosen.ravel(), costs.ravel())
        return self

    def pair_cost(self, first: ArrayLike, second: ArrayLike, cost: ArrayLike) -> Self:
        """`first` and `second` cost `cost` while both are on. Arrays broadcast, and name many pairs."""
        self._reserve(_broadcast_size(first, second, cost))
        i, j, costs = np.broadcast_arrays(
            self._numbers(first), self._numbers(second), finite_array("cost", cost)
        )
        alone = i == j
        self._pair_costs.append((i[~alone], j[~alone], costs[~alone]))
        return self.cost(i[alone], costs[alone])

    def exactly(self, count: int, neurons: ArrayLike, weight: float = 1.0, *, name: str = "") -> Self:
        """Exactly `count` of these neurons are on: the penalty is weight/2 (sum v - count)^2."""
        group = self._group(neurons, weight)
        require_whole("count", count, at_least=0, at_most=group.size)
        call = "exactly_one({})" if count == 1 else f"exactly({count}, {{}})"
        return self._add(Rule(call, name, Penalty.COUNT, group, count, count, weight))

    def exactly_one(self, neurons: ArrayLike, weight: float = 1.0, *, name: str = "") -> Self:
        """Exactly one of these neurons is on: the penalty is weight/2 (sum v - 1)^2."""
        return self.exactly(1, neurons, weight, name=name)

    def at_most(
        self,
        limit: float,
        neurons: ArrayLike,
        sizes: ArrayLike | None = None,
        weight: float = 1.0,
        *,
        name: str = "",
    ) -> Self:
        """The `sizes` of the neurons that are on (1 each, if left out) add up to at most `limit`.

        The penalty is weight/2 (sum - limit)^2 above the limit, and nothing below it. At most one, with no
        sizes, is `never_both` for every pair.
        """
        group, amounts = self._sized(limit, neurons, sizes)
        if limit < (least := np.minimum(amounts, 0).sum()) and not math.isclose(limit, least):
            raise ValueError(f"at_most({limit:g}, ...) can never hold: the least possible sum is {least:g}")
        call = f"at_most({limit:.12g}, {{}})"
        if limit == 1 and (amounts == 1).all():
            return self._add(Rule(call, name, Penalty.CLASH, group, 0, 1, weight))
        return self._add(Rule(call, name, Penalty.LIMIT, group, -math.inf, limit, weight, amounts))

    def at_least(
        self,
        limit: float,
        neurons: ArrayLike,
        sizes: ArrayLike | None = None,
        weight: float = 1.0,
        *,
        name: str = "",
    ) -> Self:
        """The `sizes` of the neurons that are on (1 each, if left out) add up to at least `limit`.

        The penalty is weight/2 (limit - sum)^2 below the limit, and nothing above it.
        """
        group, amounts = self._sized(limit, neurons, sizes)
        if limit > (most := np.maximum(amounts, 0).sum()) and not math.isclose(limit, most):
            raise ValueError(f"at_least({limit:g}, ...) can never hold: the largest possible sum is {most:g}")
        call = f"at_least({limit:.12g}, {{}})"
        return self._add(Rule(call, name, Penalty.LIMIT, group, limit, math.inf, weight, amounts))

    def never_both(self, first: ArrayLike, second: ArrayLike, weight: float = 1.0, *, name: str = "") -> Self:
        """`first` and `second` are never on together: the penalty is `weight` if they are.

        Arrays broadcast, as in `pair_cost`. A neuron that is paired with itself must be off.
        """
        require_size(0, self._pairs + _broadcast_size(first, second))
        pairs = np.stack(np.broadcast_arrays(self._numbers(first), self._numbers(second)), axis=-1)
        return self._add(Rule("never_both({}, {})", name, Penalty.CLASH, pairs.reshape(-1, 2), 0, 1, weight))

    def fix(self, neurons: ArrayLike, value: ArrayLike, *, name: str = "") -> Self:
        """These neurons are on if `value` is 1, and off if it is 0. Their bias outweighs everything else."""
        require_size(0, _broadcast_size(neurons, value))
        chosen, values = np.broadcast_arrays(self._numbers(neurons), finite_array("value", value))
        if not np.isin(values, (0, 1)).all():
            raise ValueError("a neuron can be fixed only at 0 or 1")
        for state in (0, 1):
            some = chosen[values == state]
            if (clashing := some[self._fixed[some] == 1 - state]).size:
                place = np.array(np.unravel_index(clashing[0], self.neurons.shape)).tolist()
                raise ValueError(f"neurons{place} is fixed at both 0 and 1")
            self._fixed[some] = state
            self._add(Rule(f"fix({{}}, {state})", name, Penalty.FIXED, some[:, None], state, state, 1))
        return self

    def build(self) -> RuledEnergy:
        """The energy, which is also the problem: it knows its rules. Later changes to the builder do not reach it."""
        size, shape = self.neurons.size, self.neurons.shape
        W = sparse.csr_array((size, size))
        if self._pair_costs:
            i, j, costs = map(np.concatenate, zip(*self._pair_costs, strict=True))
            W = sparse.csr_array((-costs, (i, j)), shape=(size, size))
            W = W + W.T
        return RuledEnergy(Energy(W, 0 - self._costs, shape=shape), Rules(self._rules, shape))

    def _add(self, rule: Rule) -> Self:
        require_number("weight", rule.weight, at_least=0)
        if not isinstance(rule.name, str):
            raise ValueError(f"a rule's name must be text, not {rule.name!r}")
        sums, length = rule.neurons.shape
        self._reserve(sums * math.comb(length, 2))
        self._rules.append(rule)
        return self

    def _reserve(self, pairs: int) -> None:
        require_size(0, self._pairs + pairs)
        self._pairs += pairs

    def _sized(self, limit: float, neurons: ArrayLike, sizes: Any) -> tuple[NDArray[np.int32], NDArray[Any]]:
        require_number("limit", limit)
        group, amounts = self._group(neurons, sizes), finite_array("sizes", 1 if sizes is None else sizes)
        try:
            return group, np.broadcast_to(amounts, np.shape(neurons)).ravel()
        except ValueError:
            raise ValueError(
                f"give a size for each neuron: they have shape {np.shape(neurons)}, and sizes {amounts.shape}"
            ) from None

    def _group(self, neurons: ArrayLike, next_argument: Any) -> NDArray[np.int32]:
        """More neurons in the place of the next argument would pass for a weight or for sizes."""
        one_more = np.ndim(neurons) == 0 and isinstance(next_argument, np.int32)
        if one_more or (
            isinstance(next_argument, np.ndarray) and np.may_share_memory(next_argument, self.neurons)
        ):
            raise ValueError("give all the neurons of a rule as one list or array, such as [first, second]")
        group = self._numbers(neurons).reshape(1, -1)
        if np.unique(group).size < group.size:
            raise ValueError("the same neuron is listed twice in one rule")
        return group

    def _numbers(self, neurons: ArrayLike) -> NDArray[np.int32]:
        numbers = np.asarray(neurons)
        last = self.neurons.size - 1
        if numbers.size and (numbers.dtype.kind not in "iu" or numbers.min() < 0 or numbers.max() > last):
            raise ValueError(
                f"neurons are whole numbers from 0 to {last}: pick a list or an array of them from builder.neurons"
            )
        return numbers.astype(np.int32)


def _broadcast_size(*arrays: ArrayLike) -> int:
    shapes = [np.shape(array) for array in arrays]
    try:
        return math.prod(np.broadcast_shapes(*shapes))
    except ValueError:
        raise ValueError(f"arrays of shapes {' and '.join(map(str, shapes))} do not broadcast") from None
