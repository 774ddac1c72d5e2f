"""The d6 pool game. seeds/ states its rules, and rulebook.toml holds its numbers."""
