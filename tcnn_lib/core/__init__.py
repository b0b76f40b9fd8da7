"""What every problem and method shares: energies, `solve`, its results, and seeded parallel work."""
