"""Kaernest, a game of 2d12. seeds/ states its rules, and rulebook.toml holds its numbers."""
