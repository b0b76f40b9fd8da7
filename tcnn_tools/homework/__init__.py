"""Homework: releasing a set from its master, and grading what comes back."""
