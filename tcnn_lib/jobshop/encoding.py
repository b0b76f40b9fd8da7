"""A shop as an energy, reconstructed after Foo and Takefuji (1988).

The matrix has a row per operation x. Its cell in column 0 says "x starts at time 0", and its cell in column
y + 1 says "x starts when y ends".
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tcnn_lib.core.builder import EnergyBuilder
from tcnn_lib.core.energy import Energy
from tcnn_lib.core.problem import Details, Landscape, Outputs
from tcnn_lib.core.validation import finite_array, require_number
from tcnn_lib.jobshop.cost_tree import Decoding, decode, makespan_of
from tcnn_lib.jobshop.shop import Numbers, Shop

MAX_NEURONS = 2500  # the global term joins every pair
FORBIDDEN = 3.0  # the cost of an impossible cell, which no penalty can outweigh


@dataclass(frozen=True, eq=False)
class Encoding:
    """A shop's network. Make one with `encode`.

    shop:     what it encodes.
    energy:   over one row of neurons.
    rows:     for each neuron, the row of the matrix in which its cell lies.
    columns:  and the column.
    """

    shop: Shop
    energy: Energy
    rows: Numbers
    columns: Numbers

    def matrix(self, values: ArrayLike, empty: float = 0) -> NDArray[np.float64]:
        """One value per neuron, laid out as the matrix. Cells with no neuron hold `empty`."""
        numbers = finite_array("values", values)
        if numbers.shape != self.rows.shape:
            raise ValueError(
                f"give one value for each of the {len(self.rows)} neurons, not shape {numbers.shape}"
            )
        table = np.full((len(self.shop), len(self.shop) + 1), float(empty))
        table[self.rows, self.columns] = numbers
        return table

    def decode(self, v: Outputs) -> Decoding:
        return decode(self.shop, self.matrix(v))

    def makespans(self, states: Outputs) -> NDArray[np.float64]:
        cells = (self.shop.operations, self.rows, self.columns)
        return np.array([makespan_of(*cells, v) for v in np.ascontiguousarray(states, dtype=float)])

    def review(self, states: Outputs) -> tuple[Details, str]:
        """What was repaired on the way from these outputs to their schedules."""
        decodings = [self.decode(v) for v in states]
        details = {
            "energy": np.round(self.energy(states > 0.5), 9) + 0,
            "deadlock": np.array([one.deadlock for one in decodings]),
            "overlap": np.array([one.overlap for one in decodings]),
        }
        return details, (
            f"Of {len(states):,} runs, {np.sum(details['energy'] == 0):,} reached zero energy, "
            f"{details['deadlock'].sum():,} needed a deadlock repaired and {details['overlap'].sum():,} an overlap."
        )


def landscape(shop: Shop, encoding: Encoding | None) -> Landscape:
    chosen = encode(shop) if encoding is None else encoding
    if not isinstance(chosen, Encoding) or chosen.shop.jobs != shop.jobs:
        raise ValueError("an encoding must come from jobshop.encode, for the shop that is being solved")
    return Landscape(
        chosen.energy, lambda v: chosen.decode(v).schedule, chosen.makespans, review=chosen.review
    )


def encode(
    shop: Shop, *, A: float = 1, B: float = 0.3, C: float = 1, D: float = 1, every_cell: bool = False
) -> Encoding:
    """Foo and Takefuji's energy of a matrix that says which operation starts after which.

        E = A/2 sum_x sum_{i != j} v_xi v_xj + B/2 (sum v - N)^2 + C/2 sum_{x != y} v_xy v_yx
          + D/2 (sum_x v_x0 - r)^2 + D/2 sum_i sum_{x != z, same job or machine} v_xi v_zi

    N counts the operations, and r the different machines on which jobs begin. No duration appears.

    A row has neurons only for its own job's previous step (or time 0), and for other jobs' operations on its
    machine. With `every_cell` all N (N + 1) cells have one, and the impossible are held off by their bias.
    """
    for name, weight in {"A": A, "B": B, "C": C, "D": D}.items():
        require_number(name, weight, at_least=0, at_most=1e6)
    job, step, machine, *_ = shop.operations
    N = len(shop)
    sharing = np.unique(np.column_stack([job, machine]), axis=0, return_counts=True)[1]
    neurons = N * (N + 1) if every_cell else N + int((np.bincount(machine) ** 2).sum() - (sharing**2).sum())
    if neurons > MAX_NEURONS:
        raise ValueError(
            f"this shop needs {neurons:,} neurons, and the network's limit is {MAX_NEURONS:,}. "
            "jobshop.ChaoticSwaps() takes larger shops."
        )

    same_job, same_machine = job[:, None] == job, machine[:, None] == machine
    useful = np.column_stack(
        [step == 0, (same_job & (step[:, None] == step + 1)) | (same_machine & ~same_job)]
    )
    x, column = np.nonzero(useful | every_cell)
    builder = EnergyBuilder(neurons)
    builder.exactly(N, builder.neurons, B)
    builder.exactly(len(set(machine[step == 0])), builder.neurons[column == 0], D)

    def forbid(pairs: NDArray[Any], cost: float) -> None:
        first, second = np.nonzero(np.triu(pairs, k=1))
        builder.pair_cost(first, second, cost)

    same_row = x[:, None] == x
    forbid(same_row, A)
    forbid((column[:, None] == x + 1) & (x[:, None] + 1 == column), C)
    forbid((column[:, None] == column) & (same_job | same_machine)[np.ix_(x, x)] & ~same_row, D)
    impossible = np.column_stack([step > 0, same_job & (step[:, None] <= step)])
    builder.cost(builder.neurons[impossible[x, column]], FORBIDDEN * max(A, B, C, D) + B * N)
    return Encoding(shop, builder.build(), x, column)
