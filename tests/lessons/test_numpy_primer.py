import numpy as np
from every_lesson import Lesson, says
from pytest import approx


class TestNumpyPrimer(Lesson):
    number = "numpy_primer"

    @says("A list was repeated, while the array was multiplied, entry by entry.")
    def test_a_list_repeats_and_an_array_multiplies(self, lesson):
        assert (lesson.as_list * 2, (lesson.x * 2).tolist()) == ([1, 2, 3, 1, 2, 3], [2, 4, 6])

    @says(
        "So `hours.shape[1]` is the number of columns, and `len(hours)` is the number of rows.",
        "After `hours[0, 1] = 2.7`, that entry would be 2, with no warning.",
    )
    def test_shape_and_length(self, lesson):
        assert (len(lesson.hours), lesson.hours.shape[1]) == (2, 3)
        whole = lesson.hours.copy()
        whole[0, 1] = 2.7
        assert whole[0, 1] == 2

    @says(
        "`~is_on` swaps `True` and `False`.",
        "It spoils any sum that it enters, and it is not even equal to itself.",
    )
    def test_not_a_number(self, lesson):
        assert (~lesson.is_on).tolist() == [True, False, False, False]
        lengths = np.array([1.0, np.nan])
        assert np.isnan(lengths.sum()) and (lengths == lengths).tolist() == [True, False]

    @says(
        r"Check the third line by hand: $2 \times 1 + 3 \times 0 + 9 \times 2 = 20$, and $3 \times 1 +"
        r" 8 \times 0 + 7 \times 2 = 17$."
    )
    def test_the_product_by_hand(self, lesson):
        assert (lesson.hours @ lesson.w).tolist() == [20, 17]

    @says("Take care: `np.fill_diagonal` changes the table that you give it, and returns nothing.")
    def test_fill_diagonal_works_in_place(self):
        table = np.ones((2, 2))
        assert np.fill_diagonal(table, 0) is None and table.tolist() == [[0, 1], [1, 0]]

    @says("After a roll by −1, each place holds the entry that came *after* it.")
    def test_rolling_back_gives_the_next_entry(self, lesson):
        assert np.roll(lesson.stops, -1).tolist() == [20, 30, 40, 50, 60, 10]

    @says(
        "The change shows under both names, and only the copy is safe.",
        "`a += 1` and `a[0] = 1` change the array itself, while `a = a + 1` makes a new one.",
    )
    def test_a_second_name_is_no_copy(self, lesson):
        assert (lesson.same[0], lesson.separate[0]) == (99, 1)
        a = first = np.zeros(2)
        a += 1
        a = a + 1
        assert (first[0], a[0]) == (1, 2)

    @says("It returns the last row three times.")
    def test_the_faulty_record_repeats_its_last_row(self, lesson):
        assert lesson.doublings(np.array([1, 3]), 3).tolist() == [[8, 24]] * 3

    @says(
        "Run that cell again, and you get the same numbers, because it makes the generator afresh.",
        "A random number from 0 to 1 is below 0.9 nine times in ten.",
    )
    def test_a_seed_fixes_the_numbers(self, lesson):
        one, other = (np.random.default_rng(lesson.SEED).random(5000) for _ in range(2))
        assert np.array_equal(one, other) and np.mean(one < 0.9) == approx(0.9, abs=0.02)
