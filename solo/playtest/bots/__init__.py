"""The bots. Each answers a prompt, given a source of chance that belongs to the one game."""
