"""The faces of a playthrough: an interactive prompt, plain text, and JSON."""
