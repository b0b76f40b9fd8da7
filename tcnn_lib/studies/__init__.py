"""Comparing methods fairly: contests, tuning and intervals."""
