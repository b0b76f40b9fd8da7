"""For every coded question, wrong answers: (text in the reference solution, what replaces it, marks that remain).

Each requirement that a question states is broken by at least one of them.
"""

GLOBAL_RNG = "rng = np.random.default_rng(np.random.randint(10**6))"
OWN_SEED = "rng = np.random.default_rng(0)"


def starting(signature, line, marks):
    return f"{signature}:", f"{signature}:\n    {line}", marks


def ignoring_rng(signature, marks):
    return [starting(signature, line, marks) for line in (GLOBAL_RNG, OWN_SEED)]


WRONG = {
    ("hw1", 1): [
        ("return best", "return w", 1),
        ("!= y) < np.sum", "!= y) <= np.sum", 3),
        ("range(epochs)", "range(epochs + 1)", 2),
        ("w @ x >= 0", "w @ x > 0", 0),
        ("!= y):", "!= y) or (w.any() and not best.any()):", 3),
        ("return best", "y[:] = 0\n    return best", 3.5),
    ],
    ("hw1", 2): [
        ("X @ W.T + b) @ a", "X @ W.T) @ a + b @ a", 0),
        ("X @ W.T + b", "X[:, :1] @ W.T[:1] + b", 1),
    ],
    ("hw1", 3): [
        ("blame.sum(axis=0)", "blame.sum(axis=0) + decay * b", 4),
        (" + decay * a", "", 4),
        (".ravel()", ".T.ravel()", 2),
        (" * (v > 0)", "", 3),
        (" / len(X)", "", 2),
    ],
    ("hw1", 4): [
        ("0.9 * move - ", "-", 3),
        ("0.9 * move", "0.8 * move", 3),
        ("range(2000)", "range(1500)", 3),
        ("0.02 * grad", "0.01 * grad", 3),
        ("0.1 * rng.normal", "0.3 * rng.normal", 3),
        ("rng.normal(size=30), 0.1", "np.zeros(30), 0.1", 3),
        ("y, decay)\n        W", "y, 0)\n        W", 2.5),
        starting("X_new, decay, rng)", OWN_SEED, 3.5),
        starting("X_new, decay, rng)", GLOBAL_RNG, 2.5),
    ],
    ("hw1", 5): [
        ("rng.permutation(np.arange(count) % k)", "np.arange(count) % k", 1),
        ("rng.permutation(np.arange(count) % k)", "(np.arange(count) + rng.integers(k)) % k", 2),
        ("rng.permutation(np.arange(count) % k)", "rng.integers(k, size=count)", 2),
        *ignoring_rng("k, rng)", 2),
    ],
    ("hw2", 1): [
        ("np.where(states @ W.T >= 0, 1, -1)", "np.sign(states @ W.T)", 2),
        (".sum()", "[:1024].sum()", 2),
        ("return np.all", "W *= 2\n    return np.all", 3.5),
    ],
    ("hw2", 2): [
        ("np.roll(X, -1", "np.roll(X, 1", 1),
        ("np.roll(X, -1, axis=0).T @ X", "X[1:].T @ X[:-1]", 2),
        ("axis=0).T @ X", "axis=0).T @ X * (1 - np.eye(X.shape[1]))", 2),
    ],
    ("hw2", 3): [
        ("states[-1] >= 0", "states[-1] > 0", 2),
        ("W @ states[-1]", "states[-1] @ W", 1),
        ("return states", "return states[1:]", 0),
    ],
    ("hw2", 4): [
        ("np.array_equal(x, before)", "True", 2),
        ("while True:", "for left in range(5, -1, -1):\n        x = x if left else before", 2),
        ("W @ x >= 0", "W @ x > 0", 3),
        ("W.T @ y >= 0", "W.T @ y > 0", 3),
        ("[x, y]", "[y, x]", 0),
    ],
    ("hw2", 5): [
        (">= share", "< share", 3),
        ("return W * (kept | kept.T)", "W *= kept | kept.T\n    return W", 3),
        ("(kept | kept.T)", "(rng.random(W.shape) >= share)", 3),
        ("rng.random(W.shape) >= share", "np.tile(rng.random(len(W)) >= share, (len(W), 1))", 3),
        (
            "kept = np.triu(rng.random(W.shape) >= share, k=1)",
            "kept, pairs = np.zeros(W.shape, bool), np.triu_indices(len(W), 1)\n"
            "    kept[pairs] = rng.permutation(len(pairs[0])) >= share * len(pairs[0])",
            3,
        ),
        *ignoring_rng("share, rng)", 3),
    ],
    ("hw3", 1): [
        ("abs(across)), k=1)", "abs(across)) & (down != -across), k=1)", 1),
        ("k=1).sum()", "k=1).sum() * 2", 0),
    ],
    ("hw3", 2): [
        ("n * n, 0.5)", "n * n, -0.5)", 3),
        ("np.eye(n * n) - rivals", "-1.0 * rivals", 2),
        ("np.eye(n * n) - rivals", "np.triu(np.eye(n * n) - rivals)", 2),
        ("np.eye(n * n) - rivals", "2 * (np.eye(n * n) - rivals)", 3),
    ],
    ("hw3", 3): [
        (" = joined[edges[:, 1], edges[:, 0]]", "", 2),
        ("1 - np.eye(colours))", "np.ones((colours, colours)))", 3),
        ("A / 2", "A", 3),
    ],
    ("hw3", 4): [
        ("np.exp(-np.maximum(cost, 0) / T)", "1 / (1 + np.exp(cost / T))", 2),
        ("rng.random(len(v))", "rng.random()", 2),
        ("range(len(b))", "rng.permutation(len(b))", 3),
        ("range(len(b))", "[*range(len(b))] * 2", 1),
        ("v = v.copy()", "pass", 3.5),
        *ignoring_rng("T, rng)", 3),
    ],
    ("hw3", 5): [
        starting("edges, rng)", "assert not np.array_equal(edges, term_graph)", 3),
        starting("edges, rng)", "nodes, edges = 30, term_graph", 1.5),
        starting("edges, rng)", OWN_SEED, 3.5),
        starting(
            "edges, rng)",
            """import networkx as nx
    from tcnn_lib import graphs, solve
    (graph := nx.empty_graph(nodes)).add_edges_from(edges.tolist())
    labels = solve(graphs.Colouring(graph, 3), seed=int(rng.integers(10**6))).best.labels
    return [labels[node] for node in range(nodes)]""",
            2.5,
        ),
        starting(
            "edges, rng)",
            """def extend(done):
        if len(done) == nodes:
            return done
        taken = {done[min(edge)] for edge in edges.tolist() if max(edge) == len(done)}
        return next(filter(None, (extend([*done, c]) for c in order if c not in taken)), None)
    order = rng.permutation(3).tolist()
    return extend([])""",
            2.5,
        ),
    ],
    ("hw4", 1): [
        ("x, y = 1 - a * x**2 + y, b * x", "x = 1 - a * x**2 + y\n        y = b * x", 1),
        ("states = [(x, y)]", "states = []", 1),
        ("b * x", "term_b * x", 1),
    ],
    ("hw4", 2): [
        ("np.abs(np.linalg.eigvals(", "np.real(np.linalg.eigvals(", 2),
        ("b - 1 + np.sqrt", "b - 1 - np.sqrt", 0),
    ],
    ("hw4", 3): [
        ("len(x) // 2 + 1", "len(x) // 2", 2),
        ("len(x) // 2 + 1", "len(x)", 2),
        ("np.abs(x[p:] - x[:-p])", "(x[p:] - x[:-p])", 2),
        ("<= tolerance", "<= 0.01", 2),
        ("next(repeats, 0)", "max(repeats, default=0)", 1),
    ],
    ("hw4", 4): [
        ("np.log(abs(b)) - ", "-", 3.5),
        starting("henon_exponents(a, b)", "if a > 1:\n        return [0.419, -1.623]", 1.5),
        ("10_199)[200:]", "9_999)", 4.5),
        ("10_199)[200:]", "1_199)[200:].tolist() * 10", 4.5),
        starting(
            "henon_exponents(a, b)",
            "from tcnn_lib.chaos import logistic_lyapunov\n    logistic_lyapunov(4)",
            0,
        ),
    ],
    ("hw4", 5): [
        ("abs(goal - x) <= limit", "goal - x <= limit", 0),
        ("fixed_point(a, b)[0]", "0.63135448", 3),
        ("<= limit", "<= 0.02", 0),
    ],
    ("hw5", 1): [("range(60)", "range(25)", 2), ("-10.0, 10.0", "0.0, 10.0", 0)],
    ("hw5", 2): [
        ("range(40)", "range(12)", 3),
        ("0.02, 0.2", "0.02, 0.06", 3),
        ("f(resting_state(z, i0))", "i0", 0),
    ],
    ("hw5", 3): [("zs[-1] > switch", "zs[-1] >= switch", 1), ("< sweeps", "<= sweeps", 0)],
    ("hw5", 4): [
        ("+= rho * (", "+= (", 4),
        ("for z in zs:", "for z in sorted(zs):", 4),
        ("v[:, i] = f(u[:, i])", "v = f(u) if i == len(b) - 1 else v", 4),
        ("- i0", "- 0.65", 4),
        ("v @ W[i]", "v[0] @ W[i]", 4),
        ("u.copy()", "u", 4.5),
    ],
    ("hw5", 5): [
        ("np.abs(means) >=", "means >=", 1.5),
        ("- 1e-12", "+ 1e-12", 3.5),
        ("10_000", "5_000", 3.5),
        *ignoring_rng("differences, rng)", 3),
    ],
    ("hw6", 1): [(" / 2", "", 0), ("(apart == 1)", "np.isin(apart, [1, 5])", 1)],
    ("hw6", 2): [
        ("np.eye(count, k=1) + np.eye(count, k=-1)", "np.eye(count, k=1)", 2),
        ("1 - np.eye(count))", "np.ones((count, count)))", 3),
        ("A / 2", "A", 3),
    ],
    ("hw6", 3): [("== 1, on.argmax", ">= 1, on.argmax", 1), ("v > 0.5", "v >= 0.5", 1)],
    ("hw6", 4): [
        ("(apart == 1)) @ shared", "(apart == 2)) @ shared", 0),
        (
            "np.argmin(((apart == 0) + 0.25 * (apart == 1)) @ shared[exam, :exam])",
            "count - 1 - np.argmin((((apart == 0) + 0.25 * (apart == 1)) @ shared[exam, :exam])[::-1])",
            2,
        ),
    ],
    ("hw6", 5): [
        starting("count, rng)", "assert not np.array_equal(shared, term_shared)", 3.5),
        starting("count, rng)", "count = SLOTS", 3.5),
        starting(
            "count, rng)",
            "if not np.array_equal(shared, term_shared):\n        return greedy_timetable(shared, count)",
            1,
        ),
        ("seed=int(rng.integers(10**6))", "seed=0", 3.5),
        starting(
            "count, rng)",
            """found, price = [], np.array([1, 0.25, 0, 0, 0, 0])
    for slots in rng.integers(count, size=(20, len(shared))):
        for i in list(range(len(shared))) * 5:
            slots[i] = np.argmin(price[abs(np.arange(count)[:, None] - slots)] @ shared[i])
        found.append(slots)
    return min(found, key=lambda slots: timetable_cost(slots, shared))""",
            2.5,
        ),
    ],
}
