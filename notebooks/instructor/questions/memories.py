"""Memories, old and new: lessons 03 and 14."""

import math
from itertools import combinations
from random import Random

from tcnn_tools.quizzes.arithmetic import rounded
from tcnn_tools.quizzes.questions import Part, Question, question, require
from tcnn_tools.quizzes.wording import added, factor, listed, signs, vector

UPDATE = "An update sets the state to $+1$ if the net input is 0 or more, and to $-1$ if not."


@question("03a", "Recall")
def recall(rng: Random) -> Question:
    N = rng.choice([5, 6])
    first, second, cue = (rng.choices([-1, 1], k=N) for _ in range(3))
    require(2 <= sum(a == b for a, b in zip(first, second, strict=True)) <= N - 2)
    W = [[(first[i] * first[j] + second[i] * second[j]) * (i != j) for j in range(N)] for i in range(N)]
    pairs = [(i, j) for i, j in combinations(range(N), 2) if W[i][j]]
    s, inputs = cue.copy(), []
    for i in range(N):
        inputs.append(sum(W[i][j] * s[j] for j in range(N)))
        s[i] = 1 if inputs[-1] >= 0 else -1
    ends: dict[str, str] = {}
    for name, pattern in {"the first pattern": first, "the second pattern": second}.items():
        ends |= {signs(pattern): name, signs(-x for x in pattern): f"the negative of {name}"}
    require(all(inputs) and s != cue and signs(s) in ends)
    changed = [i + 1 for i in range(N) if s[i] != cue[i]]
    before, after = (-sum(W[i][j] * state[i] * state[j] for i, j in pairs) for state in (cue, s))
    energy = added([-W[i][j] for i, j in pairs], [f"s_{i + 1} s_{j + 1}" for i, j in pairs])
    return Question(
        f"A Hopfield memory of {N} neurons stores the patterns $x^1 = {signs(first)}$ and "
        rf"$x^2 = {signs(second)}$ by Hebb's rule: $W_{{ij}} = \sum_p x^p_i x^p_j$, but $W_{{ii}} = 0$. "
        rf"Neuron $i$ has the state $s_i$ and the net input $h_i = \sum_j W_{{ij}} s_j$. {UPDATE} "
        r"The energy is $E = -\frac{1}{2} \sum_{i,j} W_{ij} s_i s_j$.",
        Part(
            "Find the weights.",
            f"{listed(f'$W_{{{i + 1}{j + 1}}} = {W[i][j]}$' for i, j in pairs)}. "
            "$W$ is symmetric, and the rest are 0.",
        ),
        Part(
            f"Start from the cue ${signs(cue)}$, and update the neurons one at a time, from 1 to {N}. "
            "Where does it end, and how is that state related to the patterns?",
            f"Each in its turn, the net inputs are {listed(f'${h}$' for h in inputs)}.",
            f"That flips {listed(f'$s_{i}$' for i in changed)}, and ends at ${signs(s)}$.",
            f"This is {ends[signs(s)]}.",
        ),
        Part(
            "Give the energy before and after.",
            f"$E = {energy}$, which starts at ${before}$.",
            f"It ends at ${after}$.",
        ),
    )


@question("03b", "The proof")
def proof(rng: Random) -> Question:
    W, b, s = rng.randint(-9, -2), rng.randint(-8, 8), rng.choice([-1, 1])
    require(0 < abs(b) < -W)
    h = {state: W * state + b for state in (s, -s)}
    E = {state: -W / 2 - b * state for state in (s, -s)}
    return Question(
        f"A network has one neuron, whose state $s_1$ is $-1$ or $+1$. It has the self-connection "
        f"$W_{{11}} = {W}$ and the bias $b_1 = {b}$, so its net input is $h_1 = W_{{11}} s_1 + b_1$. "
        f"{UPDATE} "
        r"The energy is $E = -\frac{1}{2} W_{11} s_1^2 - b_1 s_1$.",
        Part(
            f"Start from $s_1 = {s:+d}$, and make two updates. What does the network do in the long run?",
            f"First $h_1 = {h[s]}$, so it turns to ${-s:+d}$. Then $h_1 = {h[-s]}$, so it turns back.",
            "It flips for ever.",
        ),
        Part(
            r"For the first update, find the change $\Delta E$ in the energy. Compare it with "
            r"$-h_1 \Delta s_1$, where $\Delta s_1$ is the change in the state.",
            rf"$E$ goes from ${E[s]:g}$ to ${E[-s]:g}$, so $\Delta E = {E[-s] - E[s]:g}$. The "
            f"self-connection gives ${-W / 2:g}$ in both states.",
            rf"But $-h_1 \Delta s_1 = {-h[s]} \times {factor(-2 * s)} = {2 * s * h[s]}$.",
        ),
        Part(
            "Hopfield proved that his networks come to rest. Which step of the proof fails here, and why?",
            r"The step $\Delta E = -h_1 \Delta s_1$, by which every flip goes downhill.",
            "It needs a net input that does not depend on the neuron's own state. With a self-connection, "
            "$h_1$ depends on $s_1$.",
        ),
    )


@question("14a", "Attention")
def attention(rng: Random) -> Question:
    cue = [percent / 100 for percent in rng.sample(range(10, 91, 5), 2)]
    warm, cold = rng.choice([0.5, 1, 2]), rng.choice([0.04, 0.05, 0.1, 0.2])
    lead, shares, parts = cue[0] - cue[1], [], []
    for T in (warm, cold):
        power = -lead / T
        shares.append(share := rounded(1 / (1 + math.exp(power)), 3))
        parts.append(
            Part(
                f"Make one update from the cue, with $T = {T:g}$.",
                rf"The first pattern's share is $1/(1 + e^{{-(s_1 - s_2)/T}}) = 1/(1 + e^{{{power:g}}}) "
                rf"\approx {share:.3f}$.",
                f"The new state is the two shares: $({share:.3f}, {1 - share:.3f})$.",
            )
        )
    require(abs(shares[0] - 0.5) < 0.15 and 0.45 < abs(shares[1] - 0.5) < 0.499)
    return Question(
        "A modern Hopfield network stores the patterns $x^1 = (1, 0)$ and $x^2 = (0, 1)$. An update replaces "
        r"the state $s$ by $\sum_p \text{share}_p\, x^p$. The shares add up to 1, and are in proportion to "
        rf"$\exp(x^p \cdot s / T)$, where $T$ is the temperature. The cue is $s = {vector(cue)}$.",
        *parts,
        Part(
            "Which result is a recall, and of which pattern? What is the other result?",
            f"$T = {cold:g}$ recalls the {'first' if lead > 0 else 'second'} pattern, which is nearer to the "
            f"cue. $T = {warm:g}$ gives a blend of the two.",
        ),
    )
