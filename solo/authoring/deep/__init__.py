"""The deep check: a search of the states of a game, through the real loop. See `check`."""
