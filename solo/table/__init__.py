"""Free play with no adventure: a second loop, with the same face as the story's."""
