from itertools import permutations, product

import numpy as np
from every_lesson import SEED, BuiltLesson, says
from PIL import Image
from pytest import approx

from tcnn_lib import memory


class TestHopfieldMemory(BuiltLesson):
    number = "03"

    @says("Each only follows its net input, and the picture comes back.")
    def test_the_cross_comes_back(self, lesson):
        assert np.array_equal(lesson.mending.state, lesson.pictures["cross"])

    @says("The weights and the answer are those of our two tables.")
    def test_the_fruit_sorter_by_hand(self, lesson):
        assert lesson.sorter.weights.tolist() == [[0, -2, 2], [-2, 0, -2], [2, -2, 0]]
        assert lesson.sorter.recall([1, 1, 1], order=[1, 0, 2]).state.tolist() == [1, -1, 1]

    @says(
        "After six updates, which are two sweeps, every walk is on one of the two blue corners.",
        "And $E$ never rises on the way.",
        "It is one step from 010, and yet it ends at 101.",
        "Neuron 1 went first with a net input of exactly zero, and a tie turns a neuron on.",
    )
    def test_every_walk_ends_on_a_fruit(self, lesson):
        for cue, order in product(lesson.cube, permutations(range(3))):
            run = lesson.bit_sorter.recall(cue, order=order)
            assert run.after(lesson.sorting.controls["updates"].value).tolist() in ([1, 0, 1], [0, 1, 0])
            assert np.diff(run.energies).max() <= 0
        run = lesson.bit_sorter.recall([0, 0, 0], order=[0, 1, 2])
        assert lesson.sorter.weights[0] @ [-1, -1, -1] == 0
        assert (run.after(1).tolist(), run.after(6).tolist()) == ([1, 0, 0], [1, 0, 1])

    @says(
        "A bold drawing, with about half of its pixels black, usually comes back.",
        "Raise the share of pixels flipped to 0.5, and the cue is no more like your drawing than like "
        "its negative, which is the same picture with black and white exchanged.",
    )
    def test_the_students_memory_recalls_a_drawing(self, lesson, solved):
        rows, columns = np.indices((10, 10))
        bold = [rows < 5, abs(rows - columns) < 3, (rows < 3) | (abs(columns - 4.5) < 2), columns % 4 < 2]
        bold += [ink.T for ink in bold] + [
            np.hypot(rows - 4.5, columns - 4.5) < 4,
            (rows > 6) | (columns < 3),
        ]
        came_back = []
        for drawing in [lesson.letter_z, *(np.where(ink, 1, -1) for ink in bold)]:
            _, _, end = lesson.store_damage_and_recall(solved.hebb, solved.recall, drawing, 2, 0.2)
            came_back.append(np.array_equal(end, drawing.ravel()))
        assert came_back[0] and np.mean(came_back) > 0.7
        _, cue, _ = lesson.store_damage_and_recall(solved.hebb, solved.recall, lesson.letter_z, 2, 0.5)
        assert cue @ lesson.letter_z.ravel() == 0

    @says("But with these weights even a stored fruit does not stay put: every neuron turns on.")
    def test_weights_from_bits_turn_everything_on(self, lesson):
        assert (lesson.fruit_W @ [1, -1, 1] >= 0).all()

    @says(
        "The cue $(+1, +1, +1)$ has $E = -(-2 + 2 - 2) = 2$.",
        "The fruit $(+1, -1, +1)$ grants all three wishes, and has $E = -(2 + 2 + 2) = -6$.",
        r"Check it on the sorter: neuron 2 had $h_2 = -4$ and turned off, so $\Delta E = -(-4)(-2) = "
        "-8$, which took $E$ from 2 to −6.",
    )
    def test_the_energy_by_hand(self, lesson):
        assert [lesson.sorter.energy(s) for s in ([1, 1, 1], [1, -1, 1])] == [2, -6]
        assert lesson.sorter.weights[1] @ [1, 1, 1] == -4

    @says(
        "Whatever you choose, the energy only ever steps down.",
        "The house comes back even with 0.4 of it wiped.",
        "But it matters which pixels are lost, and not only how many, so another picture may fail "
        "much sooner.",
        "A cue with a fifth of its pixels flipped has an overlap of $0.8 - 0.2 = 0.6$.",
    )
    def test_the_energy_only_falls(self, lesson):
        for name, kind, share in product(lesson.pictures, ["noise", "wiped"], [0.2, 0.5, 1]):
            assert np.diff(lesson.recall_of(name, kind, share).energies).max() <= 0
        assert np.array_equal(lesson.recall_of("house", "wiped", 0.4).state, lesson.pictures["house"])
        assert any(
            not np.array_equal(lesson.recall_of(name, "wiped", 0.3).state, picture)
            for name, picture in lesson.pictures.items()
        )
        assert memory.overlap(lesson.noisy_cross, lesson.pictures["cross"]) == approx(0.6)

    @says(
        "The network repairs nearly every cue up to a fifth of the pixels, and most cues at 30%.",
        "At one half the cue has no overlap with its picture, and both methods fail.",
        "The control is never worse, and is clearly better from 30% on.",
    )
    def test_the_network_repairs_noise_and_comparing_repairs_more(self, lesson):
        network, comparing = ([one.value for one in rates] for rates in lesson.exact.values())
        assert network[2] > 0.9 and network[3] > 0.6 and max(network[-1], comparing[-1]) < 0.15
        assert np.all(np.array(comparing) >= network) and np.all(np.subtract(comparing, network)[3:7] > 0.04)

    @says(
        "That chance grows smoothly, and is still only about 1% at a load of 0.2.",
        "Up to the dashed line, patterns survive with very few errors.",
        "The small network fades, and the large one falls much faster.",
    )
    def test_the_memory_collapses_past_its_capacity(self, lesson, solved):
        assert solved.error_chance(0.2) == approx(0.01, abs=0.004)
        small, large = (np.array(curve)[:, 0] for curve in lesson.capacity.values())
        assert (
            min(small[2], large[2]) > 0.93
            and large[-2] < min(0.5, small[-2])
            and large[-1] == approx(0.35, abs=0.05)
        )

    @says(
        "Past it, each error causes more errors, and more and more patterns are lost, the old as well as the new."
    )
    def test_old_and_new_patterns_are_lost_alike(self):
        def lost(count):
            patterns = memory.random_patterns(count, 1000, np.random.default_rng(SEED))
            network = memory.HopfieldMemory(patterns)
            return [
                np.mean([memory.overlap(network.recall(x).state, x) < 0.9 for x in some])
                for some in (patterns[:20], patterns[-20:])
            ]

        past, far_past = lost(165), lost(250)
        assert 0 < min(past) <= max(past) < 0.9 < min(far_past)

    @says(
        "The negative has one overlap of −1, the mixture has three of about ½, and the spin-glass "
        "state has many small ones.",
        "In the fuller memory, a start from pure noise hardly ever finds a stored pattern.",
        "The patterns are still there, and a good cue still finds them.",
    )
    def test_three_kinds_of_spurious_state(self, lesson):
        negative, mixture, glass = lesson.overlaps.values()
        assert negative[0] == -1 and mixture[:3] == approx([0.5] * 3, abs=0.1)
        assert np.abs(mixture[3:]).max() < 0.15 and np.abs(glass).max() < 0.55
        assert np.sum(lesson.closest > 0.9) <= 3
        cue = memory.corrupt(lesson.many[0], 0.1, np.random.default_rng(0))
        assert memory.overlap(lesson.full.recall(cue).state, lesson.many[0]) > 0.95

    @says(
        "If all the neurons move at once, the proof fails, and the network can flip between two "
        "states for ever, like the people at the door."
    )
    def test_moving_together_can_cycle(self):
        single = memory.HopfieldMemory([[1, 1, -1, -1]])
        assert single.recall([1, -1, 1, -1], synchronous=True).period == 2

    @says("Under Hebb's rule most cues end on a blend.", "The projection rule returns the photographs.")
    def test_hebb_blends_photographs(self, lesson):
        assert np.array_equal(lesson.photo_rows["projection"], lesson.photos)
        assert sum(map(np.array_equal, lesson.photo_rows["hebb"], lesson.photos)) <= 4

    @says(
        "Hebb's rule brings back few of the photographs, and most or all of the shuffled ones.",
        "Shuffled photographs overlap by only a few hundredths, so eight of them together can seldom "
        "outvote the right one.",
        "Real ones have large light and dark areas, which often fall in the same places, and they "
        "overlap by about 0.2.",
        "So $W x^1 = x^1$ exactly.",
        "Handwritten digits are very alike, and Storkey's rule spoils fewer of their pixels than Hebb's.",
    )
    def test_likeness_ruins_hebbs_rule(self, lesson):
        share = {trial: np.mean(counts) / 9 for trial, counts in lesson.came_back.items()}
        assert share["photographs", "hebb"] < 0.35 and share["shuffled", "hebb"] > 0.75
        assert share["photographs", "projection"] > 0.97
        assert 0.15 < lesson.likeness["photographs"] < 0.3 and lesson.likeness["shuffled"] < 0.07
        from tcnn_lib import feedforward

        digits = np.where(feedforward.digits()[0][:6] > 0.5, 1, -1)
        wrong = [
            np.sum(lesson.recall_each(digits, rule) != digits) for rule in ("hebb", "storkey", "projection")
        ]
        assert wrong[0] > wrong[1] >= wrong[2]
        X = lesson.real[0]
        assert X.T @ (np.linalg.inv(X @ X.T) @ (X @ X[0])) == approx(X[0])

    @says(
        "With 1,600 neurons and so few pictures, it can return from far more damage than in section "
        "4, usually even from 0.4.",
        'In your own code, `memory.read_picture("cat.jpg")` turns a photograph into such a pattern.',
    )
    def test_the_album_returns_from_heavy_damage(self, lesson, tmp_path):
        rng, album = np.random.default_rng(lesson.SEED), [*lesson.enlarged.values(), *lesson.photos[:3]]
        network = memory.HopfieldMemory(album, "projection")
        assert sum(np.array_equal(network.recall(memory.corrupt(x, 0.4, rng)).state, x) for x in album) >= 5
        Image.linear_gradient("L").save(tmp_path / "cat.jpg")
        assert memory.read_picture(tmp_path / "cat.jpg").shape == (40, 40)
