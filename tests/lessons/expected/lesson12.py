import numpy as np

SLIPS = {
    "lower_bound": [
        ("np.bincount(machines, durations).max()", "0", "longest job"),
        ("max(sum(t for _, t in job) for job in jobs)", "0", "busiest machine"),
    ],
    "tree_starts": [
        ("durations[parents[i]]", "durations[i]", "not its own"),
        ("start(parents[i]) + ", "", "own start"),
    ],
    "swappable": [
        (" and job[a] != job[b]", "", "order is fixed"),
        ("machine[a] == machine[b] and job[a] != job[b]", "1", "cannot be swapped"),
    ],
    "barred_for": [(" / z", "", "starts at z"), ("gain / z", "z / gain", "upside down")],
}


def claims(lesson):
    assert lesson.careful.makespan == 55 < lesson.hasty.makespan
    assert len(lesson.perfect) == 12 and sum(one.overlap for one in lesson.decodings) == 10
    assert len(lesson.knot.trees) == 2 and lesson.knot.trees[1][0] == -1 and lesson.knot.overlap
    for runs in [*lesson.small.values(), *lesson.large.values()]:
        assert np.mean(runs.details["energy"] == 0) > 0.9
    assert all(runs.optimal.mean() > 0.4 for runs in lesson.small.values())
    deterministic, chaotic, annealed, random, empty = map(np.mean, lesson.spans.values())
    assert empty + 10 < deterministic and min(chaotic, annealed) > 0.9 * random
    fed_back, no_energy, climbed = map(np.mean, lesson.guided.values())
    assert abs(no_energy - fed_back) < 1.5 and fed_back < 58 and climbed < 65
    assert 0 < lesson.swap_exponent < 0.05 and lesson.history.min() <= 57
    gap = {name: np.mean(values) for name, values in lesson.gaps.items()}
    with_memory = [gap[name] for name in ("chaotic swaps", "non-chaotic limit", "tabu search")]
    assert max(with_memory) < 1.5 and np.ptp(with_memory) < 0.6 and 4 < gap["no fatigue"] < gap["MWKR"]
    assert abs(gap["noise"] - np.mean(with_memory)) < 1
    own = lesson.jobshop.read(
        "own.csv", content=b"job,machine,duration\na,saw,20\na,paint,35\nb,saw,40\nb,paint,15"
    )
    assert lesson.solve_mine(own).best.makespan == 75
