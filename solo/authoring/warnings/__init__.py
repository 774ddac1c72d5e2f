"""The warnings of `solo check`, a module for each code. Each warns only of what is certain."""
