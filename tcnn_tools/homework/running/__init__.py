"""Running students' code, and marking it."""
