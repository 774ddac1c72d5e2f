"""A Kaernest check, from its terms to the bargain. `run` is the whole of it in order."""
