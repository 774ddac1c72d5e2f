"""TOML itself: parsing it, finding a line in it, advice on its syntax, and writing it."""
