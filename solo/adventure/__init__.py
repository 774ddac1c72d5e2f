"""From TOML to a frozen, checked Adventure, or to problems with their file and line."""
