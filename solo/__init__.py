"""Solo: the narrative loop and its faces."""
