"""Maps, chaotic neurons and their limits of stability: lessons 07, 08, 09 and 11."""

import math
from random import Random

from tcnn_tools.quizzes.arithmetic import rounded, whole_steps
from tcnn_tools.quizzes.questions import Part, Question, question, require

SIGMOID = r"$f(u) = 1/(1 + e^{-u/\varepsilon})$, whose slope is $f (1 - f)/\varepsilon$"


@question("07a", "A map")
def tent_map(rng: Random) -> Question:
    top, slope, digits = rng.randint(1, 5), rng.randint(12, 19) / 10, rng.randint(4, 9)
    steps = (digits - 1) * math.log(10) / math.log(slope)
    return Question(
        rf"A map takes $x$ to $F(x) = {top} - {slope:g} \left|x\right|$ at each step. Its Lyapunov exponent "
        r"$\lambda$ is the mean of $\ln \left|F'(x)\right|$ along an orbit.",
        Part(
            "Find both fixed points. Is either stable?",
            rf"Above 0, $x = {top} - {slope:g} x$, so $x = {top}/{slope + 1:g} \approx "
            f"{rounded(top / (slope + 1), 3):.3f}$.",
            rf"Below 0, $x = {top} + {slope:g} x$, so $x = -{top}/{slope - 1:g} \approx "
            f"{rounded(top / (1 - slope), 2):.2f}$.",
            f"The slopes there are ${-slope:g}$ and ${slope:g}$. Both are above 1 in size, so both are unstable.",
        ),
        Part(
            r"Find $\lambda$.",
            rf"The slope's size is {slope:g} everywhere, so $\lambda = \ln({slope:g}) \approx {math.log(slope):.3f}$.",
        ),
        Part(
            f"About how many steps does an error of $10^{{-{digits}}}$ take to grow past 0.1?",
            f"Each step multiplies it by {slope:g}, and it must grow by the factor $10^{{{digits - 1}}}$.",
            rf"$\ln(10^{{{digits - 1}}})/\ln({slope:g}) \approx {steps:.1f}$, so it takes {whole_steps(steps)} steps.",
        ),
    )


@question("08a", "Aihara's neuron")
def aiharas_neuron(rng: Random) -> Question:
    k, epsilon = rng.randrange(50, 91, 5) / 100, rng.choice([0.01, 0.02, 0.025, 0.04, 0.05])
    swing = rng.choice([0.3, 0.4, 0.5, 0.6, 0.8])
    require(swing > 14 * epsilon)  # so that the sigmoid is flat there
    z = 2 * (1 + k) * swing  # which makes the neuron alternate between swing and -swing
    return Question(
        r"Aihara's neuron has the state $u$, and obeys $u \leftarrow k u - z f(u) + a$. Its output is "
        rf"{SIGMOID}. Take $k = {k:g}$ and $\varepsilon = {epsilon:g}$. The strength $z$ of its fatigue is "
        "positive, and its steady input is $a = z/2$.",
        Part(
            "Show that $u = 0$ is a fixed point. For which $z$ is it stable?",
            "$f(0) = 1/2$, so the next state is $0 - z/2 + z/2$, which is 0.",
            rf"The map's slope there is $k - z/(4 \varepsilon) = {k:g} - z/{4 * epsilon:g}$.",
            rf"That is below 1, and above $-1$ for $z < 4 \varepsilon (1 + k) = {4 * epsilon * (1 + k):g}$.",
        ),
        Part(
            f"Take $z = {z:g}$, and make two steps from $u = {swing:g}$. Does an unstable fixed point prove chaos?",
            rf"The output is almost 1, so the next state is ${k:g} \times {swing:g} - {z:g} + {z / 2:g} = {-swing:g}$.",
            rf"Now it is almost 0, which gives ${k:g} \times ({-swing:g}) + {z / 2:g} = {swing:g}$.",
            "No: this $z$ is past the limit, and yet the neuron simply alternates. The slope at both points "
            f"is about {k:g}, so errors shrink.",
        ),
    )


@question("09a", "Transient chaos")
def transient_chaos(rng: Random) -> Question:
    k, epsilon = rng.choice([0.6, 0.7, 0.8, 0.9]), rng.choice([0.004, 0.005, 0.01, 0.02])
    z0, beta = rng.choice([0.08, 0.1, 0.15, 0.2, 0.3, 0.4]), rng.choice([0.005, 0.01, 0.02, 0.04])
    rho = rng.choice([0.1, 0.2, 0.25])
    limit = 4 * epsilon * (1 + k)
    require(2 * limit < z0 < 4 * epsilon * (2 - rho * (1 - k)) / rho)  # only the twin starts calm
    sweeps = math.log(limit / z0) / math.log(1 - beta)
    return Question(
        r"A lone neuron of Chen and Aihara's network obeys $u \leftarrow k u + \alpha h - z (f(u) - I_0)$, "
        rf"where $\alpha h$ and $I_0$ are constants. Its output is {SIGMOID}. The self-feedback $z$ starts at "
        rf"$z_0 = {z0:g}$, and each sweep multiplies it by $1 - \beta$. Take $k = {k:g}$, "
        rf"$\varepsilon = {epsilon:g}$ and $\beta = {beta:g}$.",
        Part(
            "After how many sweeps is the neuron sure to be calm, with a stable fixed point wherever that lies?",
            r"The map's slope is $k - z f (1 - f)/\varepsilon$. It is lowest at $f = 1/2$, and must stay above $-1$.",
            rf"So the limit is $z < 4 \varepsilon (1 + k) = {limit:g}$.",
            rf"$\ln({limit:g}/{z0:g})/\ln({1 - beta:g}) \approx {sweeps:.1f}$, so it takes {whole_steps(sweeps)} sweeps.",
        ),
        Part(
            "Why is a network with $z = 0$ a poor control for the claim that chaos helps?",
            "Setting $z = 0$ also removes the fading bowl that the self-feedback adds to the energy.",
        ),
        Part(
            rf"Another control takes only the share $\rho = {rho:g}$ of each change in $u$. Why is it a better "
            r"one, and what $\beta$ should it have?",
            "Smaller steps remove only the chaos, and keep the bowl.",
            r"$\beta$ must shrink with them, so that the simulated time stays equal: "
            rf"$\rho \beta = {rho:g} \times {beta:g} = {rho * beta:g}$.",
        ),
    )


@question("11a", "A stability limit")
def stability_limit(rng: Random) -> Question:
    k, gain, size = rng.choice([0.7, 0.8, 0.9]), rng.choice([2, 4, 5, 10]), rng.choice([0.8, 0.9, 1.1, 1.2])
    z0, percent = rng.randint(2, 6), rng.choice([0.1, 0.2, 0.4, 0.5, 1])
    product, beta = size**2, percent / 100
    require((k + product) ** 2 < 4 * product - 0.1)  # so that the roots are complex
    steps = math.log(gain * z0) / -math.log(1 - beta)
    return Question(
        r"In Yang, Chen and Huang's network, a small deviation $\ell$ from rest at the step $t$ obeys "
        rf"$\ell(t+1) = (k + {gain}z)\,\ell(t) - {gain}z\,\ell(t-1)$. Take $k = {k:g}$. The strength $z$ of "
        "the feedback is positive.",
        Part(
            r"Try $\ell(t) = \mu^t$, where $\mu$ is the growth in one step. Above which $z$ must rest be unstable?",
            rf"The trial gives $\mu^2 - (k + {gain}z) \mu + {gain}z = 0$.",
            f"The two roots multiply to ${gain}z$. Both must be below 1 in size, so $z < {1 / gain:g}$ is needed.",
        ),
        Part(
            f"Find the size of the roots at $z = {product / gain:g}$. Does a deviation grow or die?",
            rf"They are complex, since ${k + product:g}^2 < 4 \times {product:g}$. So both have the same size.",
            rf"That is $\sqrt{{{product:g}}} = {size:g}$, so a deviation swings and {'grows' if size > 1 else 'dies'}.",
        ),
        Part(
            f"Now $z$ starts at {z0} and loses {percent:g}% per step. When can the motion first die?",
            rf"When ${z0} \times {1 - beta:g}^t$ has fallen below {1 / gain:g}.",
            rf"$\ln({1 / gain:g}/{z0})/\ln({1 - beta:g}) \approx {steps:.1f}$, so after {whole_steps(steps)} steps. "
            rf"The estimate $\ln({gain * z0})/{beta:g} \approx {math.log(gain * z0) / beta:.0f}$ earns the mark too.",
        ),
    )
