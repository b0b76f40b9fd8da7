"""Which files there are, whose they are, and what a notebook holds."""
