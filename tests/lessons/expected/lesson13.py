from tcnn_lib import mean_interval

SLIPS = {
    "most_cities": [("return n", "return n + 1", "does not fit"), ("8 * ", "", "8 bytes")],
    "two_opt_move": [("j + 1", "j", "belongs to the stretch"), ("i + 1", "i", "stays where")],
    "sign_test": [
        ("wins, R + 1", "wins, wins + 1", "exactly"),
        ("range(wins", "range(wins + 1", "seen itself"),
    ],
    "my_method": [
        ("return order", "return 0 * order", "not a tour"),
        ("rng.permutation", "np.random.permutation", "same seed"),
    ],
}


def claims(lesson):
    assert lesson.untangling[3].length < 1.15 * lesson.untangling[-1].length
    assert max(exponent for _, exponent in lesson.ours) < 0
    places = list(lesson.ranked)
    networks = [name for name in places if name in lesson.networks]
    assert len(set(networks[:3]) & {"Chen–Aihara", "noisy Chen–Aihara", "Nozawa", "Hayakawa"}) == 3
    assert places[-1] == "Wang–Smith" and all(lesson.ranked[name].mean() < 0.5 for name in lesson.searches(1))
    assert lesson.first_round["proved"].all() and None not in lesson.optima
    last = lesson.gaps[100]
    assert lesson.gaps[3].mean().max() < 2 and last.mean().max() < 0.5
    rivals = ("annealing", "restarts", "genetic")
    assert all(mean_interval(last[name] - last["chaotic 2-opt"])[1] <= 0 for name in rivals)
    assert all(
        t["restarts"].mean() < t.mean().min() + 0.5 for sweeps, t in lesson.gaps.items() if sweeps >= 10
    )
    large, small = (table.mean() for table in lesson.ablations.values())
    assert large["small steps"] < 1 and large["mean field"] > 4
    assert max(small["step for f"], small["shuffled"], small["κ held"]) < 0.5 < small["descent"]
