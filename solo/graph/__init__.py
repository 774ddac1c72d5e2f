"""Scenes as a graph: what leads where, and the map."""
