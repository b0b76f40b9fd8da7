"""Neurons that learn: lessons 01, 02 and 16."""

import math
from random import Random

from tcnn_tools.quizzes.arithmetic import agreed, rounded
from tcnn_tools.quizzes.questions import Part, Question, question, require
from tcnn_tools.quizzes.wording import counted, factor, listed, vector

STEP_NEURON = r"gives $v = 1$ if its net input $h = \sum_j w_j x_j + b$ is 0 or more, and $v = 0$ if not"


@question("01a", "One neuron")
def one_neuron(rng: Random) -> Question:
    inputs, needed, weight = rng.randint(3, 8), rng.randint(2, 7), rng.randint(2, 7)
    require(needed < inputs)
    rest = f", and {inputs - needed - 1} at 0" if inputs > needed + 1 else ""
    return Question(
        f"A step neuron has {inputs} inputs $x_j$, each 0 (off) or 1 (on), with the weights $w_j$ and the "
        f"bias $b$. It {STEP_NEURON}. It *fires* when $v = 1$.",
        Part(
            f"Give weights and a bias with which it fires just when at least {needed} inputs are on.",
            f"For example, every weight is 1 and $b = {0.5 - needed:g}$.",
        ),
        Part(
            f"Now every weight is {weight}. Find all the biases that do the same job.",
            rf"It must fire with {needed} on, so ${weight * needed} + b \ge 0$.",
            f"It must not with {needed - 1} on, so ${weight * (needed - 1)} + b < 0$. "
            rf"Together, ${-weight * needed} \le b < {-weight * (needed - 1)}$.",
        ),
        Part(
            f"Prove that no step neuron fires just when *exactly* {needed} of the {inputs} inputs are on.",
            f"Leave $x_1$ and $x_2$ free. Of the others, fix {counted(needed - 1, 'input')} at 1{rest}.",
            "What is left is XOR of $x_1$ and $x_2$, with a bias $b'$ that is $b$ plus the weight of each "
            "input that is fixed at 1.",
            r"XOR is not linearly separable: $w_1 + b' \ge 0$, $w_2 + b' \ge 0$ and $b' < 0$ give "
            "$w_1 + w_2 + b' > 0$, so it would fire with both on.",
        ),
    )


@question("01b", "The perceptron")
def perceptron(rng: Random) -> Question:
    first, second = (rng.choices([-4, -3, -2, -1, 1, 2, 3, 4], k=2) for _ in range(2))
    w, b, mistakes = [0, 0], 0, 0
    steps: list[str] = []
    for x, y in [(first, 0), (second, 1), (first, 0)]:
        h = w[0] * x[0] + w[1] * x[1] + b
        require(h != 0 or not steps)  # only the start is a tie
        error = y - (h >= 0)
        w, b, mistakes = [w[0] + error * x[0], w[1] + error * x[1]], b + error, mistakes + abs(error)
        verdict = {-1: "fires wrongly", 0: "is right, and nothing changes", 1: "fails to fire"}[error]
        steps.append(f"For ${vector(x)}$, $h = {h}$. It {verdict}: $w = {vector(w)}$ and $b = {b}$.")
    h_first, h_second = (w[0] * x[0] + w[1] * x[1] + b for x in (first, second))
    require(first != second and mistakes >= 2 and h_first != 0 and h_second != 0)
    learned = h_first < 0 < h_second
    return Question(
        f"A perceptron with the inputs $x$, the weights $w$ and the bias $b$ {STEP_NEURON}. After an example "
        r"with the target $y$, it learns by $w \leftarrow w + (y - v) x$ and $b \leftarrow b + (y - v)$. "
        "It starts from $w = (0, 0)$ and $b = 0$.",
        Part(
            f"Show it $x = {vector(first)}$ with $y = 0$, then $x = {vector(second)}$ with $y = 1$, and then "
            "the first example again. Give $w$ and $b$ after each.",
            *steps,
        ),
        Part(
            "Would more passes through the two examples change it?",
            f"The two net inputs are now ${h_first}$ and ${h_second}$.",
            "No: both examples are right, and only a mistake changes it."
            if learned
            else "Yes: it still makes a mistake, and each mistake changes it.",
        ),
    )


@question("02a", "Backpropagation")
def backpropagation(rng: Random) -> Question:
    x, y = rng.choice([-2, 2, 3]), rng.choice([-3, -2, -1, 1, 2, 3])
    w1, w2 = rng.choice([-4, -3, -2, -1, 1, 2, 3, 4]) / 10, rng.choice([-3, -2, 2, 3])
    exact_v = math.tanh(w1 * x)
    exact_blame, v = w2 * exact_v - y, rounded(exact_v, 3)
    blame = agreed(exact_blame, w2 * v - y, 3)
    along_w2 = agreed(exact_blame * exact_v, blame * v, 3)
    along_w1 = agreed(exact_blame * w2 * (1 - exact_v**2) * x, blame * w2 * (1 - v**2) * x, 2)
    require(abs(along_w2) > 0.1 and abs(along_w1) > 1)
    return Question(
        r"A network has the input $x$, one hidden neuron $v = \tanh(w_1 x)$, and the output $w_2 v$. Its loss "
        rf"for the target $y$ is $L = \frac{{1}}{{2}} \left(w_2 v - y\right)^2$. Take $x = {x}$ and $y = {y}$. "
        r"The slope of $\tanh$ is $1 - v^2$.",
        Part(
            f"Find the slopes of $L$ along both weights, at $w_1 = {w1:g}$ and $w_2 = {w2}$.",
            rf"$v = \tanh({w1 * x:g}) \approx {v:.3f}$, so the output's blame is "
            rf"$\delta = w_2 v - y \approx {blame:.3f}$.",
            rf"Along $w_2$: $\delta v = {blame:g} \times {factor(v)} \approx {along_w2:.3f}$.",
            rf"Along $w_1$: $\delta w_2 (1 - v^2) x = {blame:g} \times {factor(w2)} \times (1 - {abs(v):g}^2) "
            rf"\times {factor(x)} \approx {along_w1:.2f}$.",
        ),
        Part(
            "Find both slopes again, with the same $w_2$ but $w_1 = 0$.",
            rf"Now $v = 0$ and $\delta = {-y}$, so the slope along $w_2$ is ${-y} \times 0 = 0$.",
            rf"Along $w_1$ it is ${-y} \times {factor(w2)} \times 1 \times {factor(x)} = {-y * w2 * x}$.",
        ),
        Part(
            "What happens to learning if both weights start at 0?",
            "One slope has the factor $v$ and the other $w_2$. Both vanish, and the network never learns.",
        ),
    )


@question("16a", "A restricted machine")
def restricted_machine(rng: Random) -> Question:
    w, b = rng.choices([-2, -1, 1, 2, 3], k=2), rng.choice([-3, -2, -1, 1, 2])
    data, eta = rng.choice(["01", "10", "11"]), rng.choice([0.5, 1, 2])
    h = {"00": b, "01": w[1] + b, "10": w[0] + b, "11": w[0] + w[1] + b}
    require(max(map(abs, h.values())) <= 3)
    exact = {x: 1 + math.exp(h[x]) for x in h}
    factors, f = {x: rounded(exact[x], 3) for x in h}, {x: rounded(1 - 1 / exact[x], 3) for x in h}
    exact_Z = sum(exact.values())
    Z = agreed(exact_Z, sum(factors.values()), 3)
    chance = {x: agreed(exact[x] / exact_Z, factors[x] / Z, 3) for x in h}
    steps = []
    for j, alone in enumerate(["10", "01"]):
        exact_dreams = (math.exp(h[alone]) + math.exp(h["11"])) / exact_Z
        dreams = agreed(exact_dreams, chance[alone] * f[alone] + chance["11"] * f["11"], 3)
        on = int(data[j])
        change = agreed(eta * (on * (1 - 1 / exact[data]) - exact_dreams), eta * (on * f[data] - dreams), 2)
        require(abs(change) >= 0.1)
        steps.append(
            rf"For $w_{j + 1}$, the dreams' mean is ${chance[alone]:.3f} \times {f[alone]:.3f} + "
            rf"{chance['11']:.3f} \times {f['11']:.3f} \approx {dreams:.3f}$. It "
            rf"{'rises' if change > 0 else 'falls'}: $\Delta w_{j + 1} = {eta:g} \times "
            rf"({on * f[data]:g} - {dreams:.3f}) \approx {change:.2f}$."
        )
    return Question(
        "A restricted Boltzmann machine has two visible 0/1 neurons $x_1$ and $x_2$ with no biases. Its one "
        f"hidden neuron has the net input $h = w_1 x_1 + w_2 x_2 + b$, with $w = {vector(w)}$ and $b = {b}$. "
        r"A visible state has the chance $\Pr(x) = (1 + e^h)/Z$, where $Z$ makes the chances add up to 1. "
        r"The exact learning rule is $\Delta w_j = \eta\,(\left\langle f(h) x_j \right\rangle_\text{data} - "
        r"\left\langle f(h) x_j \right\rangle_\text{dreams})$. Here $f(h) = 1/(1 + e^{-h})$, the angle brackets are "
        r"means, and dreams are states drawn from $\Pr$.",
        Part(
            r"Find $\Pr(x)$ for the four states $x_1 x_2$: 00, 01, 10 and 11.",
            f"The net inputs are {listed(f'${each}$' for each in h.values())}, so the factors $1 + e^h$ are "
            f"{listed(f'{each:.3f}' for each in factors.values())}.",
            f"Their sum is $Z = {Z:.3f}$.",
            f"The chances are {listed(f'{each:.3f}' for each in chance.values())}.",
        ),
        Part(
            rf"The data is always {data}, and $\eta = {eta:g}$. Which way does each weight move, and how far?",
            rf"In the data, $f(h) = f({h[data]}) \approx {f[data]:.3f}$. So the data's means are "
            f"{listed(f'{int(bit) * f[data]:g}' for bit in data)}.",
            *steps,
        ),
    )


@question("16b", "A perfect score")
def perfect_score(rng: Random) -> Question:
    pictures, pixels = rng.randrange(200, 3001, 100), rng.choice([25, 36, 49, 64])
    percent = rng.choice([1, 2, 5, 10, 20])
    return Question(
        f"A model stores its {pictures:,} training pictures, which all differ, and dreams each with the "
        f"chance 1/{pictures:,}. A picture has {pixels} pixels, each black or white. The *log-likelihood* "
        r"of a set of pictures is the mean of $\ln \Pr(x)$ over them, where $\Pr(x)$ is the chance that "
        "the model dreams the picture $x$.",
        Part(
            "What is its log-likelihood on the training pictures? Can any model do better on them?",
            rf"It is $\ln(1/{pictures}) \approx {-math.log(pictures):.2f}$.",
            "No: chances that add up to at most 1 have their largest product when they are equal.",
        ),
        Part(
            "What is it on a test set that holds one new picture? What does that say about training scores?",
            "The new picture has the chance 0, so it is minus infinity.",
            "So the training score cannot tell learning from copying.",
        ),
        Part(
            f"A second model copies the first, except that in {percent}% of its dreams it tosses a fair coin "
            "for every pixel. What is its log-likelihood on the new picture?",
            rf"Only the coins can make it, with the chance ${percent / 100:g} \times 2^{{-{pixels}}}$.",
            rf"The logarithm is $\ln({percent / 100:g}) - {pixels} \times \ln(2) \approx "
            f"{math.log(percent / 100) - pixels * math.log(2):.1f}$.",
        ),
    )
