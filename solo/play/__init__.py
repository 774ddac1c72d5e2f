"""A playthrough: answers and commands, undo, and saving every turn."""
