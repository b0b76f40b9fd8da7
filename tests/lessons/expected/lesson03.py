import numpy as np

from tcnn_lib import memory

SLIPS = {
    "add_pattern": [(" - np.eye(len(x))", "", "diagonal"), ("return W + ", "return ", "old patterns")],
    "flip_cost": [("2 * ", "", "by 2"), ("2 * ", "-2 * ", "sign")],
    "mixture": [("np.sign", "", "Take the sign"), (".sum", ".prod", "multiplied")],
    "error_chance": [(") / 2", ")", "both tails"), ("np.sqrt(load)", "load", "variance")],
}


def claims(lesson):
    assert np.array_equal(lesson.mending.state, lesson.pictures["cross"])
    assert lesson.sorter.recall([0, 0, 0], order=[0, 1, 2]).state.tolist() == [1, 0, 1]
    network, lookup = ([one.value for one in rates] for rates in lesson.exact.values())
    assert network[2] > 0.9 and network[3] > 0.6 and network[-1] < 0.1 and np.all(np.array(lookup) >= network)
    assert lesson.is_negative.mean() > 0.2 and (~lesson.is_negative & ~lesson.is_stored).mean() > 0.2
    small, large = (np.array(curve)[:, 0] for curve in lesson.capacity.values())
    assert large[2] > 0.95 and large[-2] < min(0.5, small[-2])
    assert len(np.unique(lesson.rows["hebb"], axis=0)) <= 3
    assert np.array_equal(lesson.rows["projection"], lesson.X)
    random, digits = ([np.mean(curve) for curve in by_rule.values()] for by_rule in lesson.recalled.values())
    assert random == sorted(random) and digits == sorted(digits) and np.all(np.less(digits, random))
    assert lesson.recalled["random"]["projection"][-1][0] < 80
    assert np.array_equal(lesson.photo_rows["projection"], lesson.photos)
    assert sum(map(np.array_equal, lesson.photo_rows["hebb"], lesson.photos)) <= 4
    rng, album = np.random.default_rng(lesson.SEED), [*lesson.enlarged.values(), *lesson.photos[:3]]
    network = memory.HopfieldMemory(album, "projection")
    assert sum(np.array_equal(network.recall(memory.corrupt(x, 0.4, rng)).state, x) for x in album) >= 5
    share = {trial: np.mean(counts) / 9 for trial, counts in lesson.came_back.items()}
    assert share["photographs", "hebb"] < 0.35 and share["shuffled", "hebb"] > 0.75
    assert share["photographs", "projection"] > 0.97 and 0.15 < lesson.likeness["photographs"] < 0.3
    assert (
        lesson.likeness["shuffled"] < 0.07
        and lesson.likeness["photographs"] > 3 * lesson.likeness["shuffled"]
    )
