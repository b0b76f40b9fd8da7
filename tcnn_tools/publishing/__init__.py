"""The students' edition: the whole course, with no solution in it."""
