"""Exam papers and their keys, drawn from the bank in notebooks/instructor/questions."""
