"""No rules at all, for a story that has no dice."""
